// Draw a board from its cells. Which cell is new comes from comparing it with the board before.

/** @import {Grid, TreeNode} from "./types.js" */
import { svg } from "./dom.js";

const CHESS_LETTERS = "KQRBNPkqrbnp";
const CHESS_PIECES = "♔♕♖♗♘♙♚♛♜♝♞♟";

/** @param {Grid} grid */
export const smallCell = (grid) => (grid.columns <= 3 || grid.style === "chess" ? 17 : 13);

/** Its top left corner is at (0, 0).
 * @param {Grid} grid @param {TreeNode} node @param {string} before @param {number} cell */
export function drawBoard(grid, node, before, cell) {
  const [width, height] = [grid.columns * cell, grid.rows * cell];
  /** @param {number} index */
  const centre = (index) => [((index % grid.columns) + 0.5) * cell, (Math.floor(index / grid.columns) + 0.5) * cell];
  const paths = { dark: "", last: "", grid: "", "mark max": "", "mark min": "", "disc max": "", strike: "" };
  const letters = [];
  for (const [index, piece] of [...node.board].entries()) {
    const [x, y] = centre(index);
    const square = `M${x - cell / 2} ${y - cell / 2}h${cell}v${cell}h${-cell}z`;
    /** @param {number} r */
    const ring = (r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
    if (before && before[index] !== piece) paths.last += square;
    if (grid.style === "chess") {
      if ((Math.floor(index / 8) + index) % 2) paths.dark += square;
      const symbol = CHESS_PIECES[CHESS_LETTERS.indexOf(piece)];
      if (symbol) letters.push(svg("text", { x, y, "font-size": cell }, `${symbol}\ufe0e`));
      continue;
    }
    paths.grid += square;
    const reach = cell / 4;
    if (piece === "O") paths["mark min"] += ring(cell * 0.29);
    if (piece === "X" && grid.style === "discs") paths["disc max"] += ring(cell * 0.38);
    else if (piece === "X")
      paths["mark max"] +=
        `M${x - reach} ${y - reach}l${2 * reach} ${2 * reach}m0 ${-2 * reach}l${-2 * reach} ${2 * reach}`;
  }
  for (const line of node.lines) paths.strike += `M${centre(line[0])}L${centre(line[line.length - 1])}`;
  const drawn = Object.entries(paths)
    .filter(([, d]) => d)
    .map(([name, d]) =>
      svg("path", { class: name, d, "stroke-width": name === "grid" ? 0.7 : Math.max(1.8, cell / 13) }),
    );
  return svg("g", { class: grid.style }, svg("rect", { class: "frame", width, height }), ...drawn, ...letters);
}
