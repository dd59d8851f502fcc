// The characters that cards and boxes are made of. A font's would leave seams between cells, and a
// phone's would turn the suits into emoji, so they are drawn here, on whole pixels.

/** @typedef {CanvasRenderingContext2D} Context */

// Bits for the upper left, upper right, lower left and lower right, from U+2596 on.
const QUADRANTS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

// For each character, how many lines leave its centre: up, right, down and left.
const BOXES = new Map(
  `─0101 │1010 ┌0110 ┐0011 └1100 ┘1001 ├1110 ┤1011 ┬0111 ┴1101 ┼1111 ╭0110 ╮0011 ╰1100 ╯1001
   ═0202 ║2020 ╔0220 ╗0022 ╚2200 ╝2002 ╠2220 ╣2022 ╦0222 ╩2202 ╬2222 ╒0210 ╕0012 ╘1200 ╛1002
   ╓0120 ╖0021 ╙2100 ╜2001 ╞1210 ╡1012 ╟2120 ╢2021 ╤0212 ╧1202 ╥0121 ╨2101 ╪1212 ╫2121`
    .split(/\s+/)
    .map((entry) => [entry[0], [...entry.slice(1)].map(Number)]),
);

// In a box that is 100 wide and 110 high.
const STEM = "M46 62C46 88 40 100 30 110H70C60 100 54 88 54 62Z";
const SHAPES = new Map(
  Object.entries({
    "♥": "M50 108C38 84 0 62 0 32C0 2 40-4 50 28C60-4 100 2 100 32C100 62 62 84 50 108Z",
    "♦": "M50 0Q70 32 96 55Q70 78 50 110Q30 78 4 55Q30 32 50 0Z",
    "♠": `M50 0C38 22 0 42 0 68C0 94 38 98 50 70C62 98 100 94 100 68C100 42 62 22 50 0Z${STEM}`,
    "♣": `M50 0a23 23 0 1 0 .1 0ZM23 44a23 23 0 1 0 .1 0ZM77 44a23 23 0 1 0 .1 0ZM50 36L34 68H66Z${STEM}`,
    "▲": "M50 10L100 100H0Z",
    "▼": "M50 100L100 10H0Z",
    "►": "M100 55L5 105V5Z",
    "◄": "M0 55L95 105V5Z",
  }).map(([glyph, outline]) => [glyph, new Path2D(outline)]),
);

/**
 * Draws a character at the context's origin, if it is one of these.
 * @param {Context} context
 * @param {string} glyph
 * @param {number} width
 * @param {number} height
 */
export function drawOwn(context, glyph, width, height) {
  const [box, shape] = [BOXES.get(glyph), SHAPES.get(glyph)];
  if (/^[▀-▟]$/.test(glyph)) drawBlock(context, glyph.charCodeAt(0) - 0x2580, width, height);
  else if (box) drawBox(context, box, width, height);
  else if (shape) {
    context.transform(width / 104, 0, 0, width / 96, width / 52, height / 2 - width * 0.57);
    context.fill(shape);
  } else return false;
  return true;
}

/**
 * @param {Context} context
 * @param {number} number The character's place in Unicode's Block Elements.
 * @param {number} width
 * @param {number} height
 */
function drawBlock(context, number, width, height) {
  /** @type {(left: number, top: number, right: number, bottom: number) => void} */
  const eighths = (left, top, right, bottom) => {
    const [x, endX] = [left, right].map((each) => Math.round((each * width) / 8));
    const [y, endY] = [top, bottom].map((each) => Math.round((each * height) / 8));
    context.fillRect(x, y, endX - x, endY - y);
  };
  if (number === 0) eighths(0, 0, 8, 4);
  else if (number <= 8) eighths(0, 8 - number, 8, 8);
  else if (number <= 15) eighths(0, 0, 16 - number, 8);
  else if (number === 16) eighths(4, 0, 8, 8);
  else if (number <= 19) {
    context.globalAlpha = (number - 16) / 4;
    eighths(0, 0, 8, 8);
    context.globalAlpha = 1;
  } else if (number === 20) eighths(0, 0, 8, 1);
  else if (number === 21) eighths(7, 0, 8, 8);
  else {
    for (const bit of [0, 1, 2, 3].filter((each) => (QUADRANTS[number - 22] >> each) & 1)) {
      const [x, y] = [(bit % 2) * 4, (bit >> 1) * 4];
      eighths(x, y, x + 4, y + 4);
    }
  }
}

/**
 * @param {Context} context
 * @param {number[]} arms
 * @param {number} width
 * @param {number} height
 */
function drawBox(context, arms, width, height) {
  const thick = Math.max(1, Math.round(width / 9));
  const [x, y] = [(width - thick) >> 1, (height - thick) >> 1];
  arms.forEach((lines, way) => {
    const [outward, isUpright] = [way === 1 || way === 2 ? 1 : -1, way % 2 === 0];
    for (const side of [[], [0], [-1, 1]][lines]) {
      // One of a pair stops short of an arm on its own side, and otherwise goes round the corner.
      const beside = arms[isUpright ? 2 - side : 1 + side];
      const start = (isUpright ? y : x) + outward * thick * Math.abs(side) * (beside ? 1 : -1);
      const [from, to] = outward > 0 ? [start, isUpright ? height : width] : [0, start + thick];
      if (isUpright) context.fillRect(x + side * thick, from, thick, to - from);
      else context.fillRect(from, y + side * thick, to - from, thick);
    }
  });
}
