package verb

import (
	"sayso/backend/action"
	"sayso/backend/text/words"
)

// grade is how sure a word is to be meant as a verb.
type grade uint8

const (
	noVerb grade = iota
	// noun only names what is shown, as in "status".
	noun
	// loose is a noun as often as a verb, as in "release".
	loose
	// firm is hardly ever a noun, as in "delete".
	firm
)

// entry gives some words one meaning.
type entry struct {
	effect action.Effect
	grade  grade
	// outward is set for verbs that make no sense on one machine.
	outward bool
	words   words.Set
}

var vocabulary = [...]entry{
	{action.Looks, firm, false, "get describe desc show read fetch find retrieve inspect lookup ls cat whoami who explain analyze analyse " +
		"validate verify lint compare browse discover scrape crawl extract summarize summarise calculate estimate ask think " +
		"detect download wait enumerate peek examine diagnose troubleshoot suggest recommend simulate explore locate exists print grep " +
		"receive introspect parse translate tokenize rerank sequentialthinking"},
	{action.Looks, loose, false, "list search query view check count preview export dump scan watch tail select filter aggregate pull " +
		"test ping head diff generate convert render resolve research"},
	{action.Looks, noun, false, "status info information log logs history stats statistics version help top health details detail " +
		"usage metrics events plan report summary overview docs documentation tree ps me current doctor outputs output schema " +
		"diagnostics insights analytics ratelimit quota quotas limits balance whatif"},

	{action.Changes, firm, false, "create add update edit modify put write insert append prepend replace apply upsert save enable start " +
		"restart reload resume rename move mv copy cp attach assign reassign configure reconfigure install reinstall upgrade downgrade " +
		"migrate restore revert undo redo rebase close reopen complete mark toggle increment decrement extend renew refresh rerun retry " +
		"activate reactivate unlock unpause unarchive unblock undelete unmute initialize manage duplicate reorder reschedule " +
		"turn annotate expose autoscale associate bind make alter adjust mutate overwrite rebuild recreate reindex expand increase decrease finalize confirm " +
		"accept submit approve reject dismiss acknowledge ack snooze escalate mute silence"},
	{action.Changes, loose, false, "set new patch change sync import merge commit load seed tag label link lock pin transition switch " +
		"schedule request review register fork clone backup trigger dispatch up open store record index connect join star"},
	{action.Changes, firm, true, "provision promote redeploy resize reboot failover enroll authorize grant cordon uncordon taint " +
		"subscribe impersonate onboard allocate"},
	{action.Changes, loose, true, "deploy upload push scale rollout rollback release launch ship swap ingest"},

	{action.Sends, firm, true, "send resend publish notify announce reply respond pay buy purchase sell withdraw donate retweet"},
	{action.Sends, loose, true, "post share invite forward broadcast tweet toot comment react email mail sms dm refund charge " +
		"transfer payout capture book place trade"},

	{action.Deletes, firm, false, "delete del remove rm rmdir destroy drop purge wipe erase truncate clear flush prune reset " +
		"uninstall unset disable stop kill cancel abort discard trash archive forget expire detach unlink unassign " +
		"pause shutdown teardown nuke empty cleanup obliterate expunge"},
	{action.Deletes, loose, false, "down clean block"},
	{action.Deletes, firm, true, "terminate revoke rotate regenerate deactivate suspend deprovision decommission deregister unregister " +
		"undeploy unpublish unsubscribe unenroll unshare deprecate yank void ban kick evict invalidate disassociate deallocate " +
		"liquidate poweroff offboard retire drain"},
}

// running are the verbs whose effect is that of what they are given to run.
const running words.Set = "run exec execute call invoke eval evaluate perform"

// listings end a name whose first verb was a noun after all, as in "release_list".
const listings words.Set = "list status info logs log history view search query details stats diff preview plan"

// The nouns that turn a change into something done in the person's name, or a look into a change.
const (
	sentThings words.Set = "message messages email emails mail sms mms dm chat post posts tweet tweets toot reply comment comments " +
		"notification notifications invite invites invitation invitations announcement broadcast campaign gist gists " +
		"payment payments charge charges refund refunds payout payouts transfer transfers invoice invoices order orders " +
		"subscription subscriptions call calls reaction public"
	credentials words.Set = "key keys token tokens secret secrets password credential credentials certificate"
	inquiries   words.Set = "report analysis audit"
	cases       words.Set = "issue issues incident incidents alert alerts thread threads comment comments ticket conversation error"
)

func lookup(word string) entry {
	if running.Has(word) {
		return entry{effect: action.Changes, grade: loose}
	}
	for i := range vocabulary {
		if vocabulary[i].words.Has(word) {
			return vocabulary[i]
		}
	}
	return entry{}
}
