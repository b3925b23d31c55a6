// The algorithms as a slide shows them. Each line lists the events that light it.

/** @import {Search, SearchEvent} from "./types.js" */
import { html } from "./dom.js";

/** @param {Search} search @param {boolean} hasChance @param {SearchEvent} event */
export function pseudocode({ prunes, method }, hasChance, event) {
  const call = prunes ? "alphabeta" : "minimax";
  const window = prunes ? ", α, β" : "";
  const guesses = event.kind === "leaf" && event.node.ending !== "game-over";
  const lines = [
    ["enter", `function ${call}(node${window})`],
    ["leaf", guesses ? "  if the search ends here: return its value" : "  if node is a leaf: return its value"],
    ...(hasChance ? [["update chance", "  if chance: return the weighted average"]] : []),
    ["", "  best ← −∞ for MAX, +∞ for MIN"],
    ["", "  for each child of node:"],
    ["", `    v ← ${call}(child${window})`],
    ["update max", `    MAX: best ← max(best, v)${prunes ? "; α ← max(α, v)" : ""}`],
    ["update min", `    MIN: best ← min(best, v)${prunes ? "; β ← min(β, v)" : ""}`],
    ...(prunes ? [["cutoff", `    if α ${method.includes("α ≥ β") ? "≥" : ">"} β: skip the other children`]] : []),
    ["return", method.includes("fail-hard") ? "  return best, clamped to the first α and β" : "  return best"],
  ];
  const isAverage = event.node.player === "chance" && event.kind === "return";
  const lit = isAverage ? "update chance" : event.kind === "update" ? `update ${event.node.player}` : event.kind;
  return lines.map(([key, text]) => html("div", key === lit ? { class: "lit", "aria-current": "step" } : {}, text));
}
