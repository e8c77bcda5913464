// Joins the terminal to a line.

const terminal = openTerminal({ cursorBlink: true });
const notice = document.getElementById("notice");
const reconnect = notice.querySelector("button");
const most = Number(screenBox.dataset.most);
let line;

function send(text) {
  const bytes = new TextEncoder().encode(text);
  for (let at = 0; at < bytes.length && line.readyState === WebSocket.OPEN; at += most) {
    line.send(bytes.subarray(at, at + most));
  }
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
    reconnect.focus();
  };
}

if (touch.matches) terminal.textarea.inputMode = "none"; // a phone's own would cover the screen
terminal.onData(send);
// A right click plants a flag.
screenBox.oncontextmenu = (event) => {
  if (terminal.modes.mouseTrackingMode !== "none") event.preventDefault();
};
stage.onclick = () => terminal.focus();
reconnect.onclick = dial;
addKeyboard(document.querySelectorAll(".keys"), send);
dial();
