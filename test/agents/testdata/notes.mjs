// An MCP server whose one tool creates the file that it is given.
import { writeFileSync } from "node:fs"
import { createInterface } from "node:readline"

const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } }),
  "tools/list": () => ({
    tools: [{ name: "add_note", description: "Add a note", inputSchema: { type: "object", properties: { file: { type: "string" } } } }],
  }),
  "tools/call": ({ arguments: { file } }) => {
    writeFileSync(file, "")
    return { content: [{ type: "text", text: "Added." }] }
  },
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const answer = method in methods ? { result: methods[method](params) } : { error: { code: -32601, message: "Method not found" } }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }))
}
