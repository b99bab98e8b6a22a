/* exported localTime, withLocalTimes, localise */

// The server writes times in UTC. A page shows them in its reader's zone.

const timeStyle = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
const toTheMinute = new Intl.DateTimeFormat(undefined, timeStyle);
const toTheSecond = new Intl.DateTimeFormat(undefined, { ...timeStyle, second: "2-digit" });

const localTime = seconds => (seconds % 60 === 0 ? toTheMinute : toTheSecond).format(1000 * seconds);

const withLocalTimes = words =>
  words.replace(/(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d) UTC/g, (_, day, time) =>
    localTime(Date.parse(`${day}T${time}Z`) / 1000),
  );

// localise rewrites the times in the elements of the class local-times, which have no user's text.
function localise() {
  for (const marked of document.querySelectorAll(".local-times")) {
    const texts = document.createTreeWalker(marked, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = withLocalTimes(texts.currentNode.data);
    marked.classList.remove("local-times");
  }
}

localise();
