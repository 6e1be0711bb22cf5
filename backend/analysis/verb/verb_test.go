package verb

import (
	"strings"
	"testing"

	"sayso/backend/action"
)

func TestTheVerbOfANameInAnyStyle(t *testing.T) {
	for effect, names := range map[action.Effect]string{
		action.Looks: "list_deleted_issues get_delete_status issue_read pull_request_read trelloReadBoard release_list deploy_status " +
			"API-post-search API-post-database-query resolve-library-id getHTTPRoutes run_query list_update_windows user_info " +
			"list_release merge_request_list generate_typescript_types",
		action.Changes: "issue_write pull_request_review_write actions_run_trigger get_or_create_drive search_and_replace set_user_status " +
			"merge_pull_request mark_as_read create_draft_email status_update generate_api_key resolve_incident API-patch-page",
		action.Sends:   "send slack_post_message create_refund post_status chat.postMessage createPaymentIntent buy_domain",
		action.Deletes: "delete_repository volumeDelete DeleteDBInstance apps:destroy list_delete archive_list search_index_delete batch-delete-image findOneAndDelete",
	} {
		for name := range strings.FieldsSeq(names) {
			if p := InName(name); !p.Known() || p.Effect != effect {
				t.Errorf("%s: got %+v, want the effect %d", name, p, effect)
			}
		}
	}
	for _, name := range []string{"frobnicate", "deleted_users", "", "__", "删除"} {
		if p := InName(name); p.Known() {
			t.Errorf("%q has the verb %s", name, p.Verb)
		}
	}
}

func TestTheVerbOfACommand(t *testing.T) {
	for command, want := range map[string]string{
		"flags delete new-checkout":              "deletes a flag",
		"delete-job nightly":                     "deletes a job",
		"run services update-traffic web":        "updates traffic",
		"search service delete":                  "deletes a service",
		"monitor log-analytics workspace delete": "deletes a workspace",
		"refunds create":                         "creates a refund",
		"policies:remove x":                      "removes a policy",
		"deploy":                                 "deploys",
	} {
		if p, _ := InCommand(strings.Fields(command)); p.String() != want {
			t.Errorf("%s: got %q, want %q", command, p, want)
		}
	}
	for _, command := range []string{"run services describe remove-bg", "deploy releases list", "logs delete-worker", "dns record-set list"} {
		if p, _ := InCommand(strings.Fields(command)); !p.Reads() {
			t.Errorf("%s: got %q, want a read", command, p)
		}
	}
}

func TestNoWordHasTwoMeanings(t *testing.T) {
	seen := map[string]bool{}
	for _, e := range append(vocabulary[:], entry{words: running}) {
		for word := range strings.FieldsSeq(string(e.words)) {
			if seen[word] || len(Words(word)) != 1 {
				t.Errorf("%q is listed twice, or is not one word", word)
			}
			seen[word] = true
		}
	}
}
