// Written by "sayso setup", and removed by "sayso uninstall".
// It brings each of OpenCode's tool calls to Sayso's hook.
import { execFile } from "node:child_process"

const settings = {}

// OpenCode drops a plugin whose factory throws and then runs every call, so only the handlers may fail.
export const Sayso = async ({ directory, client }) => {
  /** What each session waits for, so that the end of its turn can withdraw it. */
  const turns = new Map()
  /** The calls that Sayso allowed, as "session call". */
  const allowed = new Set()
  const subagents = new Set()
  /** The ends of turns that Sayso is still checking, or has sent back. */
  const finishing = new Set()
  let servers = []

  /** Shows the line with which the hook says that it holds a call, until it ends. A toast has no end but its time. */
  const showWhileWaiting = (child) =>
    child.stderr?.once("data", (line) => {
      const message = /^\{"waiting":"(.*)"\}/.exec(line)?.[1]
      if (!message) return
      const show = () => client.tui.showToast({ body: { message, variant: "warning", duration: 1500 } }).catch(() => {})
      const timer = setInterval(show, 1000)
      child.once("close", () => clearInterval(timer))
      show()
    })

  const run = (event, payload, signal) =>
    new Promise((resolve, reject) => {
      const [program, ...args] = settings.hook
      const options = { cwd: directory, signal, maxBuffer: Infinity }
      const child = execFile(program, [...args, event], options, (error, stdout) => (error ? reject(error) : resolve(stdout)))
      showWhileWaiting(child)
      child.stdin?.on("error", () => {})
      child.stdin?.end(JSON.stringify({ ...payload, servers }))
    }).then(JSON.parse)

  const notify = (event, payload) => run(event, payload).catch(() => ({}))

  const endTurn = (sessionID) => {
    turns.get(sessionID)?.abort()
    turns.delete(sessionID)
  }

  const finish = async (sessionID) => {
    const { decision, reason } = await notify("stop", { input: { sessionID } })
    if (decision === "deny") {
      await client.session.prompt({ path: { id: sessionID }, body: { parts: [{ type: "text", text: reason, synthetic: true }] } })
    }
  }

  return {
    config: async (config) => {
      servers = Object.keys(config.mcp ?? {}).map((name) => name.replace(/[^\w-]/g, "_"))
    },

    "tool.execute.before": async (input, output) => {
      if (!turns.has(input.sessionID)) turns.set(input.sessionID, new AbortController())
      const call = `${input.sessionID} ${input.callID}`
      allowed.delete(call)
      const answer = await run("pre", { input, output }, turns.get(input.sessionID).signal).catch((error) => ({
        reason: `The Sayso hook failed, so this call did not run. The person should run: sayso doctor (${error.message})`,
      }))
      if (answer?.decision !== "allow" && answer?.decision !== "none") throw new Error(answer?.reason ?? "Sayso gave no answer.")
      if (answer.decision === "allow" && settings.answersPrompts) allowed.add(call)
      if (answer.command) output.args.command = answer.command
    },

    "tool.execute.after": async (input, output) => {
      allowed.delete(`${input.sessionID} ${input.callID}`)
      if (!["bash", "edit", "write", "apply_patch"].includes(input.tool)) return
      const { context } = await notify("post", { input, output: { output: output.output } })
      if (context) output.output += `\n\n${context}`
    },

    "chat.message": async (input, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (typed.length > 0 && !subagents.has(input.sessionID)) {
        await notify("prompt", { input, prompt: typed.map((part) => part.text).join("\n") })
      }
    },

    event: async ({ event: { type, properties } }) => {
      const sessionID = properties?.sessionID
      if (type === "session.created" && properties.info.parentID) {
        subagents.add(properties.info.id)
      } else if (type === "session.error") {
        endTurn(sessionID)
      } else if (type === "session.idle") {
        endTurn(sessionID)
        if (!subagents.has(sessionID)) {
          const round = finish(sessionID).catch(() => {})
          finishing.add(round)
          await round
          finishing.delete(round)
        }
      } else if (type === "permission.asked" && properties.permission !== "doom_loop" && allowed.has(`${sessionID} ${properties.tool?.callID}`)) {
        await client.postSessionIdPermissionsPermissionId({ path: { id: sessionID, permissionID: properties.id }, body: { response: "once" } })
      }
    },

    dispose: async () => {
      // A headless run exits as soon as its turn ends, which is before Sayso can send it back.
      if (process.argv.includes("run")) for (const round of finishing) await round
      for (const sessionID of turns.keys()) endTurn(sessionID)
    },
  }
}
