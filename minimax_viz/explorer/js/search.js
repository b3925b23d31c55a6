// The page's only search: minimax and alpha-beta over a typed tree. It leaves the same record as Python's.

/** @import {Convention, TreeNode, Typed, Value} from "./types.js" */
import { addWeighted, compare, INFINITY, larger, MINUS_INFINITY, parseValue, smaller, ZERO } from "./numbers.js";
import { makeNode } from "./record.js";

/** Minimax if `convention` is null. @param {Typed} root @param {Convention | null} convention */
export function searchTyped(root, convention) {
  /** @param {Typed} tree @param {Value} floor @param {Value} ceiling @returns {TreeNode} */
  function visit(tree, floor, ceiling) {
    const { player } = tree;
    const arrival = { ...tree, children: [], alpha: floor, beta: ceiling };
    if (tree.value) return makeNode({ ...arrival, ending: "game-over" });

    let [alpha, beta] = player === "chance" ? [MINUS_INFINITY, INFINITY] : [floor, ceiling];
    let value = { max: MINUS_INFINITY, min: INFINITY, chance: ZERO }[player];
    const seen = [];
    for (const [index, subtree] of tree.children.entries()) {
      seen.push(visit(subtree, alpha, beta));
      const below = seen[index].value ?? ZERO;
      if (player === "chance") value = addWeighted(value, tree.chances[index], below);
      else value = (player === "max" ? larger : smaller)(value, below);
      if (!convention || player === "chance") continue;
      if (player === "max") alpha = larger(alpha, value);
      else beta = smaller(beta, value);
      if (compare(alpha, beta) >= (convention.pruneOnEqual ? 0 : 1)) break;
    }
    if (convention && !convention.failSoft && player !== "chance") value = smaller(larger(value, floor), ceiling);

    const children = [...seen, ...tree.children.slice(seen.length).map(unsearched)];
    const ending = seen.length < children.length ? "cut-off" : "backed-up";
    return judged(makeNode({ ...arrival, value, children, ending, searched: seen.length }), convention !== null);
  }
  return visit(root, parseValue(convention?.alpha ?? "-inf") ?? ZERO, parseValue(convention?.beta ?? "inf") ?? ZERO);
}

/** @param {Typed} tree @returns {TreeNode} */
function unsearched(tree) {
  return makeNode({ ...tree, children: tree.children.map(unsearched) });
}

/** Say whether the value is exact or a bound, and which moves reach it. @param {TreeNode} node @param {boolean} prunes */
function judged(node, prunes) {
  if (node.player === "chance") return node;
  const value = node.value ?? ZERO;
  /** @param {TreeNode} child @param {string} unknownIf @param {Value} unknown */
  const end = (child, unknownIf, unknown) =>
    child.ending === "skipped" || child.bound === unknownIf ? unknown : (child.value ?? ZERO);
  const choose = node.player === "max" ? larger : smaller;
  const lows = node.children.map((child) => end(child, "upper", MINUS_INFINITY));
  const highs = node.children.map((child) => end(child, "lower", INFINITY));
  const atLeast = compare(lows.reduce(choose), value) >= 0;
  const atMost = compare(highs.reduce(choose), value) <= 0;
  node.bound = atLeast && atMost ? "exact" : atLeast ? "lower" : "upper";
  const [promised, side] = node.player === "max" ? [lows, 1] : [highs, -1];
  const reaching = node.moves.filter((_, at) => at < node.searched && side * compare(promised[at], value) >= 0);
  node.best = prunes ? reaching.slice(0, 1) : reaching;
  return node;
}
