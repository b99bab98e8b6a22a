/* global byId, turns, replies, keep, gestures, show, showVerdict, showControls, hint, tell, tool */
/* exported job, run, search */

// job is the long one that is running, if any. It can be aborted.
let job = null;

// run does one long job at a time, beside any editing. It says what it does by words(designs so far), with its time.
async function run(action, fields, { say, words, stopped }) {
  await turns;
  if (job) return;
  job = new AbortController();
  const begun = performance.now();
  let designs = 0;
  const progress = () => say(`${words(designs)}: ${Math.round((performance.now() - begun) / 1000)} s so far`);
  Object.assign(job, { showProgress: progress, isOnBoard: say === hint });
  const ticking = setInterval(progress, 1000);
  progress();
  showControls();
  let last = {};
  for await (const line of replies(action, fields, job.signal)) {
    if (job.signal.aborted) break;
    if (line.view) {
      keep(line.design, { replaces: designs > 0 }); // one Undo takes back the whole search
      designs++;
      gestures.reset();
      show(line);
    }
    if (line.verdict) showVerdict(line.verdict);
    last = line;
  }
  clearInterval(ticking);
  const ending = job.signal.aborted && designs > 0 ? stopped : (last.error ?? last.message);
  job = null;
  say(ending ?? (say === hint ? tool()?.hint : ""), Boolean(last.error));
  showControls();
}

const search = t =>
  run(
    "edit",
    { tool: t.name },
    {
      say: hint,
      words: designs => (designs > 0 ? "Here is one. Looking for a larger" : t.hint),
      stopped: "Stopped, with the best so far",
    },
  );

byId("attack").onclick = () => run("attack", {}, { say: tell, words: () => "The solver is at work" });
byId("harden").onclick = () =>
  run(
    "harden",
    {},
    {
      say: tell,
      words: () => "Searching. Each harder design shows as it is found",
      stopped: "Stopped, with the hardest design so far",
    },
  );
for (const id of ["stop", "stop-search"]) byId(id).onclick = () => job?.abort();
