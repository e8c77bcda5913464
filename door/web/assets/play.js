// Joins the terminal to a line.

const terminal = openTerminal({});
const notice = document.getElementById("notice");
const reconnect = notice.querySelector("button");
const most = Number(screenBox.dataset.most);
let line;
let speaker;

function send(text) {
  const bytes = new TextEncoder().encode(text);
  for (let at = 0; at < bytes.length && line.readyState === WebSocket.OPEN; at += most) {
    line.send(bytes.subarray(at, at + most));
  }
}

function beep() {
  speaker ??= new AudioContext();
  speaker.resume();
  const tone = new OscillatorNode(speaker, { type: "square", frequency: 880 });
  tone.connect(new GainNode(speaker, { gain: 0.03 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.08);
}

function dial() {
  let news = "No answer. The board is down, or your address has too many calls open.";
  notice.hidden = true;
  terminal.reset();
  terminal.focus();
  line = new WebSocket(location.origin.replace("http", "ws") + screenBox.dataset.line);
  line.binaryType = "arraybuffer";
  line.onopen = () => (news = "NO CARRIER");
  line.onmessage = ({ data }) => terminal.write(new Uint8Array(data));
  line.onclose = () => {
    notice.firstChild.textContent = news;
    notice.hidden = false;
    // Not at once, or a key meant for the game would wipe out the board's last words.
    setTimeout(() => reconnect.focus(), 1000);
  };
}

if (touch.matches) terminal.textarea.inputMode = "none"; // a phone's own would cover the screen
// Leaving the page would hang up, and spend an open game.
for (const link of document.querySelectorAll("header a")) {
  if (link.pathname === location.pathname) link.removeAttribute("href");
  else link.target = "_blank";
}
terminal.onData(send);
terminal.onBell(beep);
// A right click plants a flag.
screenBox.oncontextmenu = (event) => {
  if (terminal.modes.mouseTrackingMode !== "none") event.preventDefault();
};
document.onclick = () => terminal.focus();
reconnect.onclick = dial;
addKeyboard(document.querySelectorAll(".keys"), send);
dial();
