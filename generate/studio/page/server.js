// replies yields the lines of an answer. Any failure comes as a line with an error, and a stop as none.
async function* replies(action, fields, signal) {
  try {
    const body = JSON.stringify({ kind: work.kind, design: design(), ...fields });
    const response = await fetch(action, {
      method: "POST",
      body,
      signal,
      headers: { "Content-Type": "application/json" },
    });
    if (!response.headers.get("Content-Type").includes("json")) return yield { error: await response.text() };
    let rest = "";
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    while (true) {
      const { done, value } = await reader.read();
      if (done) return;
      const lines = (rest + value).split("\n");
      rest = lines.pop();
      yield* lines.map(line => JSON.parse(line));
    }
  } catch {
    if (!signal?.aborted)
      yield {
        error: "the studio does not answer. Start it again: your design is kept in this browser",
        isUnanswered: true,
      };
  }
}

async function ask(action, fields, signal) {
  let last = {};
  for await (last of replies(action, fields, signal));
  return last;
}
