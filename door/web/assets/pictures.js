// Paints the ANSI pictures on a page, at whatever size they are shown.

for (const canvas of document.querySelectorAll("canvas[data-cells]")) {
  const rows = JSON.parse(canvas.dataset.cells).map(([text, colours]) =>
    colours.map((colour, x) => [text[x], VGA[colour & 15], VGA[(colour >> 4) & 7]]),
  );
  canvas.style.aspectRatio = `${canvas.width} / ${canvas.height}`;
  new ResizeObserver(() => {
    const pen = penFor(canvas, rows[0].length, rows.length);
    rows.forEach((cells, y) => paintRow(pen, y, cells));
  }).observe(canvas);
}
