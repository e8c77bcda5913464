// The line to the board, which redials by itself, and what this browser keeps in order to do so.

const REDIAL_WAITS = [0.25, 1, 2, 4, 8, 15]; // seconds; the last is repeated
const MOST_REDIALS = 80; // about 20 minutes
const SILENCE = 15000; // the board speaks every 6 seconds
const SILENCE_IN_DOUBT = 7000;
const CLOSED_ON_PURPOSE = 1000;
const SETTLED = 10000; // a line that lasted this long starts the waits afresh

// A browser that forbids storage throws; its token then lasts as long as the page.
function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}
const tabStore = storage("sessionStorage");
const deviceStore = storage("localStorage");

function staysSignedIn() {
  return Boolean(deviceStore.token) && deviceStore.token === (tabStore.token ?? deviceStore.token);
}

// `page` gives `state()`, and hears `opened()`, `bytes(data)`, `controls(offered)`,
// `copy()`, `signedIn(yes)` and `down(words, redialling)`.
function openLine({ path, checkPath, protocol, mostBytes }, page) {
  let socket = null;
  let answered = false;
  let answeredAt = 0;
  let mayRedial; // undefined until the board says
  let redials = 0;
  let failures = 0; // dials in a row that were not answered
  let reason = ""; // why they were not, if the board has said
  let timer;

  const after = (wait, action) => {
    clearTimeout(timer);
    timer = setTimeout(action, wait);
  };
  const isOpen = () => socket?.readyState === WebSocket.OPEN;

  function keepToken(token) {
    if (deviceStore.token === tabStore.token) delete deviceStore.token;
    if (token) tabStore.token = token;
    else for (const name of ["token", "node", "place"]) delete tabStore[name];
    if (token && page.state().stay) deviceStore.token = token;
    page.signedIn(Boolean(token));
  }

  function report() {
    const { token = "", node = 0, place = "" } = tabStore;
    if (isOpen()) socket.send(JSON.stringify({ ...page.state(), token, place, node: Number(node) }));
  }

  function hear({ data }) {
    after(SILENCE, lost);
    if (!answered) {
      [answered, answeredAt] = [true, performance.now()];
      [failures, reason] = [0, ""];
      page.opened();
    }
    if (typeof data !== "string") return page.bytes(new Uint8Array(data));
    const news = JSON.parse(data);
    if ("controls" in news) page.controls(news.controls);
    if ("copy" in news) page.copy();
    if ("token" in news) keepToken(news.token);
    if ("node" in news) tabStore.node = news.node;
    if ("place" in news) tabStore.place = news.place;
    if ("redial" in news) mayRedial = news.redial;
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = null;
  }

  function dial() {
    hangUp();
    [answered, mayRedial] = [false, undefined];
    if (!tabStore.token && deviceStore.token) tabStore.token = deviceStore.token;
    socket = new WebSocket(location.origin.replace("http", "ws") + path, protocol);
    Object.assign(socket, { binaryType: "arraybuffer", onopen: report, onmessage: hear, onclose: lost });
    after(SILENCE, lost);
  }

  function lost(closing) {
    hangUp();
    mayRedial ??= closing?.code !== CLOSED_ON_PURPOSE;
    if (!mayRedial) {
      for (const name of ["node", "place"]) delete tabStore[name]; // the next call is a new one
      return page.down("NO CARRIER", false);
    }
    if (answered && performance.now() - answeredAt > SETTLED) redials = 0;
    if (redials >= MOST_REDIALS) return page.down("The board does not answer.", false);
    // The wait is partly random, or all callers would come back to a restarted board at once.
    const wait = REDIAL_WAITS[Math.min(redials++, REDIAL_WAITS.length - 1)] * (750 + 500 * Math.random());
    sayRedialling();
    // One failure may be a restart that has just ended, so the board is asked only after two.
    if (!answered && ++failures > 1 && navigator.onLine) askWhy();
    // A game must not go on in a tab that nobody is looking at.
    after(wait, () => document.hidden || dial());
  }

  function sayRedialling() {
    const cause = reason || (answeredAt ? "The line dropped." : "No answer from the board.");
    page.down(`${navigator.onLine ? cause : "You are offline."} Redialling…`, true);
  }

  // A browser tells a page nothing of why a WebSocket failed.
  async function askWhy() {
    const asked = failures;
    const reply = await fetch(`${checkPath}?origin=${encodeURIComponent(location.origin)}`).catch(() => null);
    // A proxy has pages of its own for when the board is down.
    const isOurs = [200, 429].includes(reply?.status) && reply.headers.get("Content-Type")?.startsWith("text/plain");
    const words = isOurs ? (await reply.text()).trim() : "";
    if (failures !== asked) return;
    reason = words;
    sayRedialling();
  }

  function dialAfresh() {
    redials = 0;
    dial();
  }

  function circumstancesChanged() {
    if (isOpen()) after(SILENCE_IN_DOUBT, lost);
    else if (mayRedial !== false && !document.hidden) dialAfresh();
  }

  addEventListener("online", circumstancesChanged);
  addEventListener("offline", circumstancesChanged);
  document.addEventListener("visibilitychange", circumstancesChanged);
  dial();
  return {
    report,
    dial: dialAfresh,
    stayChanged() {
      if (tabStore.token) keepToken(tabStore.token);
      report();
    },
    send(text) {
      const bytes = new TextEncoder().encode(text);
      for (let at = 0; at < bytes.length && answered && isOpen(); at += mostBytes) {
        socket.send(bytes.subarray(at, at + mostBytes));
      }
    },
  };
}
