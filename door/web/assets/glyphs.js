// Paints cells on a canvas. Fonts leave seams between block and line characters, so those are
// drawn as rectangles on whole pixels.

const rootStyle = getComputedStyle(document.documentElement);
const FONT = rootStyle.fontFamily;
const VGA = Array.from({ length: 16 }, (_, n) => rootStyle.getPropertyValue(`--vga${n}`));

// Left, top, right and bottom, as parts of a cell.
const BLOCKS = {
  "█": [0, 0, 1, 1], "▀": [0, 0, 1, 0.5], "▄": [0, 0.5, 1, 1], "▌": [0, 0, 0.5, 1],
  "▐": [0.5, 0, 1, 1], "▬": [0, 0.5, 1, 0.75],
};
const SHADES = { "░": [[0, 0]], "▒": [[0, 0], [1, 1]], "▓": [[0, 0], [1, 1], [1, 0]] };
// How many lines run up, right, down and left.
const LINES = Object.fromEntries(
  `│1010 ┤1011 ╡1012 ╢2021 ╖0021 ╕0012 ╣2022 ║2020 ╗0022 ╝2002 ╜2001 ╛1002 ┐0011 └1100
   ┴1101 ┬0111 ├1110 ─0101 ┼1111 ╞1210 ╟2120 ╚2200 ╔0220 ╩2202 ╦0222 ╠2220 ═0202 ╬2222
   ╧1202 ╨2101 ╤0212 ╥0121 ╙2100 ╘1200 ╒0210 ╓0120 ╫2121 ╪1212 ┘1001 ┌0110`
    .split(/\s+/)
    .map(([glyph, ...arms]) => [glyph, arms.map(Number)]),
);

function paintLines(pen, [up, right, down, left], x, y, width, height, paper) {
  const thick = Math.max(1, Math.round(pen.cellWidth / 8));
  const middleX = x + ((Math.floor(pen.cellWidth) - thick) >> 1);
  const middleY = y + ((Math.floor(pen.cellHeight) - thick) >> 1);
  // `spread` widens an arm on both sides, and `reach` carries it past the middle.
  const arms = (count, spread, reachX, reachY) => {
    const across = thick + 2 * spread;
    if (up === count) pen.fillRect(middleX - spread, y, across, middleY + thick + reachY - y);
    if (left === count) pen.fillRect(x, middleY - spread, middleX + thick + reachX - x, across);
    if (down === count) {
      pen.fillRect(middleX - spread, middleY - reachY, across, y + height - middleY + reachY);
    }
    if (right === count) {
      pen.fillRect(middleX - reachX, middleY - spread, x + width - middleX + reachX, across);
    }
  };
  const ink = pen.fillStyle;
  const pastX = up === 2 || down === 2 ? thick : 0;
  const pastY = left === 2 || right === 2 ? thick : 0;
  arms(2, thick, pastX, pastY); // a double line is a broad one with its middle taken out
  pen.fillStyle = paper;
  arms(2, 0, 0, 0);
  pen.fillStyle = ink;
  arms(1, 0, up && down ? -pastX : pastX, left && right ? -pastY : pastY);
  if (up === 1 && down === 1) pen.fillRect(middleX, y, thick, height);
  if (left === 1 && right === 1) pen.fillRect(x, middleY, width, thick);
}

function shade(pen, glyph, ink) {
  const dot = Math.max(1, Math.round(pen.cellWidth / 8));
  const key = glyph + ink + dot;
  if (!pen.shades.has(key)) {
    const tile = Object.assign(document.createElement("canvas"), { width: 2 * dot, height: 2 * dot });
    const tilePen = Object.assign(tile.getContext("2d"), { fillStyle: ink });
    for (const [x, y] of SHADES[glyph]) tilePen.fillRect(x * dot, y * dot, dot, dot);
    pen.shades.set(key, pen.createPattern(tile, "repeat"));
  }
  return pen.shades.get(key);
}

// Gives the canvas a pixel for each of the display's, and returns a pen for `paintRow`.
function penFor(canvas, columns, rows) {
  const box = canvas.getBoundingClientRect();
  canvas.width = Math.round(box.width * devicePixelRatio);
  canvas.height = Math.round(box.height * devicePixelRatio);
  const cellWidth = canvas.width / columns;
  return Object.assign(canvas.getContext("2d"), {
    cellWidth,
    cellHeight: canvas.height / rows,
    shades: new Map(),
    font: `bold ${cellWidth / 0.61}px ${FONT}`,
    textAlign: "center",
  });
}

// A cell is [glyph, ink, paper].
function paintRow(pen, row, cells) {
  const y = Math.round(row * pen.cellHeight);
  const height = Math.round((row + 1) * pen.cellHeight) - y;
  const edge = (column) => Math.round(column * pen.cellWidth);
  cells.forEach(([, , paper], column) => {
    pen.fillStyle = paper;
    pen.fillRect(edge(column), y, edge(column + 1) - edge(column), height);
  });
  pen.save();
  pen.beginPath();
  pen.rect(0, y, pen.canvas.width, height);
  pen.clip();
  cells.forEach(([glyph, ink, paper], column) => {
    const x = edge(column);
    const width = edge(column + 1) - x;
    pen.fillStyle = glyph in SHADES ? shade(pen, glyph, ink) : ink;
    if (glyph in BLOCKS || glyph in SHADES) {
      const [left, top, right, bottom] = (BLOCKS[glyph] ?? BLOCKS["█"]).map((part, side) =>
        Math.round(part * (side % 2 ? height : width)),
      );
      pen.fillRect(x + left, y + top, right - left, bottom - top);
    } else if (glyph in LINES) {
      paintLines(pen, LINES[glyph], x, y, width, height, paper);
    } else if (glyph.trim()) {
      // The selector asks for a plain glyph where a phone has an emoji.
      const plain = glyph > "\u2000" ? `${glyph}\ufe0e` : glyph;
      pen.fillText(plain, x + width / 2, y + Math.round(height * 0.78), pen.cellWidth);
    }
  });
  pen.restore();
}
