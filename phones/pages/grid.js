// The score sheet as a table. It is drawn in the first of a few ways that fits, so it never scrolls sideways.

import { offer, send } from "./actions.js";
import { doubtSign, h, region } from "./dom.js";

/**
 * @typedef {object} Way
 * @property {boolean} [tight] the columns are narrower than a finger, so a tap is on all of a side's figures
 * @property {boolean} [folded] the columns that may fold are small words under their row
 * @property {boolean} [stacked] a side's figures stand one above another in one cell
 * @property {boolean} [joined] the deal's own figures share one cell, with some small beneath the others
 * @property {boolean} [initials] the names are cut to a few letters each
 * @property {boolean} [turned] the names are written upward
 * @property {boolean} [labelAbove] a row's label has a line of its own, too low to tap, so each cell offers its form too
 * @property {boolean} [banded] there is a table for every few sides
 */
/** @type {Way[]} From the widest to the narrowest. */
const WAYS = [
  {},
  { tight: true },
  { folded: true, tight: true },
  { folded: true, stacked: true },
  { folded: true, stacked: true, turned: true },
  { folded: true, stacked: true, turned: true, labelAbove: true },
  { folded: true, stacked: true, turned: true, labelAbove: true, banded: true },
];

/** @type {Way[]} For a sheet with a column that may stand beneath another. */
const JOINING_WAYS = [
  {},
  { folded: true, stacked: true, joined: true },
  { folded: true, stacked: true, joined: true, initials: true },
  ...WAYS.filter((way) => way.stacked),
];

const SIDES_IN_A_BAND = 6;

/** @typedef {{cell: companion.GridCell, column: companion.GridColumn}} Figure */

/**
 * @param {companion.GridCell} cell
 * @param {string} kind of its column
 */
function figure({ text, mark, sign, written }, kind) {
  const byHand = written && h("sup", { role: "img", "aria-label": "changed by hand" }, "*");
  return h(`span.${kind}`, {}, h("span", { is: { ringed: mark === "ringed" } }, text), h("sup", {}, sign), byHand);
}

/**
 * What a tap on some figures does: it opens the form that puts them right, and asks which if they have different ones.
 * @param {companion.GridCell[]} cells
 */
function correction(cells) {
  const choices = new Map();
  for (const { command, in_words } of cells) {
    const key = JSON.stringify(command);
    if (command && !choices.has(key)) choices.set(key, { label: in_words, command });
  }
  const actions = [...choices.values()];
  if (actions.length === 0) return null;
  if (actions.length === 1) return () => send(actions[0].command);
  return () => offer("Which is wrong?", actions);
}

/**
 * @param {companion.GridCell[]} cells
 * @param {import("./dom.js").Child} content
 * @param {companion.GridCell[]} [others] that have no target of their own, and are offered too
 */
function tappable(cells, content, others = []) {
  const onclick = correction([...cells, ...others]);
  if (!onclick) return content;
  const words = cells.map((cell) => cell.in_words).filter(Boolean);
  return h("button.plain", { onclick }, content, h("span.unseen", {}, words.join("; ")));
}

/**
 * @param {Figure[]} figures that share one cell of the table
 * @param {companion.GridCell[]} [others] that a tap offers too
 */
function tableCell(figures, others) {
  const content = figures.map(({ cell, column }) => figure(cell, column.kind));
  const cells = figures.map(({ cell }) => cell);
  return h("td", {}, tappable(cells, content, others));
}

/**
 * Two lines: those figures that may stand beneath are small, under the others.
 * @param {Figure[]} figures
 */
function joinedCell(figures) {
  const line = (/** @type {boolean} */ beneath) =>
    figures.filter(({ column }) => Boolean(column.beneath) === beneath).map(({ cell }) => figure(cell, "figure"));
  const content = [h("span.first-line", {}, line(false)), h("span.second-line", {}, line(true))];
  const cells = figures.map(({ cell }) => cell);
  return h("td", {}, tappable(cells, content));
}

/**
 * Narrow cells that are one target together. A keyboard reaches the same forms through the row's label.
 * @param {Figure[]} figures
 */
function tightCells(figures) {
  const onclick = correction(figures.map(({ cell }) => cell));
  return figures.map(({ cell, column }) => h("td", { onclick }, figure(cell, column.kind)));
}

/** @param {Figure[]} figures */
function inSmallWords(figures) {
  const filledIn = figures.filter(({ cell }) => cell.text);
  return filledIn.map(({ cell, column }) => `${column.label} ${cell.text}${cell.sign}`).join(" · ");
}

/** Lays one sheet out in one way. */
class SheetTable {
  /**
   * @param {companion.SheetGrid} grid
   * @param {Way} way
   */
  constructor(grid, way) {
    this.grid = grid;
    this.way = way;
    this.deal = grid.groups[0];
    this.sides = grid.groups.slice(1);
    this.labelWidth = way.labelAbove ? 0 : 1 + this.widthOf(this.deal);
    this.width = this.labelWidth;
    for (const side of this.sides) this.width += this.widthOf(side);
  }

  /**
   * Whether a column has a place of its own in the table.
   * @param {companion.GridGroup} group
   * @param {companion.GridColumn} column
   */
  keeps(group, column) {
    if (this.way.stacked && !this.way.joined && group === this.deal) return false;
    return !(this.way.folded && column.folds);
  }

  /** @param {companion.GridGroup} group */
  keptColumns(group) {
    return group.columns.filter((column) => this.keeps(group, column));
  }

  /** @param {companion.GridGroup} group */
  widthOf(group) {
    if (this.way.joined || (this.way.stacked && group !== this.deal)) return 1;
    return this.keptColumns(group).length;
  }

  /**
   * A group's figures in one row: those that keep their place, and those that are folded away.
   * @param {companion.GridRow} row
   * @param {companion.GridGroup} group
   */
  figuresOf(row, group) {
    const cells = row.cells[this.grid.groups.indexOf(group)];
    const all = group.columns.map((column, n) => ({ column, cell: cells[n] }));
    const kept = all.filter(({ column }) => this.keeps(group, column));
    return { kept, folded: all.filter((each) => !kept.includes(each)) };
  }

  /** @param {companion.GridGroup} side */
  name(side) {
    const words = h("span.name", {}, this.way.initials ? side.short : side.label);
    const content = side.command ? h("button.plain", { onclick: () => send(side.command) }, words) : words;
    return h("th.first", { scope: "col", colspan: this.widthOf(side) }, content);
  }

  /** The line of the head that says what the stacked figures are. */
  stackedKey() {
    const labels = this.keptColumns(this.sides[0]).map(({ label }) => label);
    const order = labels.join(" / ");
    if (!this.way.joined) return h("tr.columns", {}, h("td", { colspan: this.width }, order));
    const [first] = this.keptColumns(this.deal);
    const ofTheDeal = [this.grid.noun, first.label].map((label) => h("th", { scope: "col" }, label));
    return h("tr.columns", {}, ofTheDeal, h("td", { colspan: this.sides.length }, order));
  }

  head() {
    const corner = this.labelWidth > 0 && h("td", { colspan: this.labelWidth });
    const names = this.sides.map((side) => this.name(side));
    if (this.way.stacked) {
      return h("thead", {}, h("tr", {}, corner, names), this.stackedKey());
    }
    const labels = this.grid.groups.map((group) =>
      this.keptColumns(group).map(({ label }, n) => h("th", { scope: "col", is: { first: n === 0 } }, label)),
    );
    const columns = h("tr.columns", {}, h("th", { scope: "col" }, this.grid.noun), labels);
    return h("thead", {}, h("tr", {}, corner, names), columns);
  }

  /**
   * @param {companion.GridRow} row
   * @param {companion.GridGroup} group
   */
  cellsOf(row, group) {
    const { kept } = this.figuresOf(row, group);
    if (kept.length === 0) return [];
    let cells;
    if (this.way.joined && group === this.deal) cells = [joinedCell(kept)];
    else if (this.way.labelAbove) cells = [tableCell(kept, [row.label])];
    else if (this.way.stacked) cells = [tableCell(kept)];
    else if (this.way.tight) cells = tightCells(kept);
    else cells = kept.map((each) => tableCell([each]));
    cells[0].classList.add("first");
    return cells;
  }

  /**
   * The line under a row that has each side's folded figures, where there are any and there is room.
   * @param {companion.GridRow} row
   */
  foldedLine(row) {
    const words = this.sides.map((side) => inSmallWords(this.figuresOf(row, side).folded));
    if (this.way.turned || !words.some(Boolean)) return null;
    const cells = this.sides.map((side, n) => h("td.first", { colspan: this.widthOf(side) }, words[n]));
    return h("tr.small-words", {}, h("td", { colspan: this.labelWidth }), cells);
  }

  /** @param {companion.GridRow} row */
  body(row) {
    const ofTheDeal = inSmallWords(this.figuresOf(row, this.deal).folded);
    const label = [figure(row.label, "label"), !row.sure && doubtSign()];
    const cells = this.grid.groups.map((group) => this.cellsOf(row, group));
    const remarks = [row.remark, ...row.notes];
    const lines = [];
    if (this.way.labelAbove) {
      const words = [label, h("small", {}, ofTheDeal)];
      lines.push(h("tr", {}, h("th.above", { scope: "rowgroup", colspan: this.width }, words)), h("tr", {}, cells));
    } else {
      lines.push(h("tr", {}, h("th", { scope: "row" }, tappable([row.label], label)), cells), this.foldedLine(row));
      remarks.unshift(ofTheDeal);
    }
    const remark = remarks.filter(Boolean).join(" · ");
    if (remark) lines.push(h("tr", {}, h("td.remark", { colspan: this.width }, remark)));
    return h("tbody", { is: { unsure: !row.sure, current: row.current, ruled: row.ruled } }, lines);
  }

  foot() {
    const label = this.labelWidth > 0 && h("th", { scope: "row", colspan: this.labelWidth }, "Total");
    const totals = this.sides.map((side) => h("td.first", { colspan: this.widthOf(side) }, side.total));
    return h("tfoot", {}, h("tr", {}, label, totals));
  }

  /** @param {number} place of the row that they stand before */
  captions(place) {
    const here = this.grid.captions.filter(({ before }) => before === place);
    return here.map(({ text, under_line }) => {
      const words = h("th", { scope: "rowgroup", colspan: this.width }, text);
      return h("tbody.caption", { is: { "under-line": under_line } }, h("tr", {}, words));
    });
  }

  element() {
    const rows = this.grid.rows.flatMap((row, place) => [...this.captions(place), this.body(row)]);
    rows.push(...this.captions(this.grid.rows.length));
    return h("table", { "aria-label": "Score sheet", is: this.way }, this.head(), rows, this.foot());
  }
}

/**
 * The sheet with the deal's own columns and only some of the sides.
 * @param {companion.SheetGrid} grid
 * @param {number} from the first side's place among the groups
 * @param {number} to the place after the last
 */
function partOf(grid, from, to) {
  const groups = [grid.groups[0], ...grid.groups.slice(from, to)];
  const rows = grid.rows.map((row) => ({ ...row, cells: [row.cells[0], ...row.cells.slice(from, to)] }));
  return { ...grid, groups, rows };
}

/** @param {{grid: companion.SheetGrid, way: Way}} shown */
function drawSheet({ grid, way }) {
  const step = way.banded ? SIDES_IN_A_BAND : grid.groups.length;
  const tables = [];
  for (let from = 1; from < grid.groups.length; from += step) {
    const last = Math.min(from + step, grid.groups.length) - 1;
    if (way.banded) tables.push(h("p.remark.band", {}, `Players ${from} to ${last} of ${grid.groups.length - 1}`));
    tables.push(new SheetTable(partOf(grid, from, from + step), way).element());
  }
  return h("div", {}, tables);
}

/** A sheet that fits itself to its room. */
export function sheetRegion() {
  const element = region("div.sheet", drawSheet, { tabindex: 0 });
  let fitted = "";

  /** @param {companion.SheetGrid} grid */
  function show(grid) {
    const room = element.parentElement?.clientWidth;
    const wanted = JSON.stringify([grid, room]);
    if (wanted === fitted || !room) return;
    fitted = wanted;
    const { scrollTop } = element;
    const joins = grid.groups[0]?.columns.some((column) => column.beneath);
    for (const way of joins ? JOINING_WAYS : WAYS) {
      element.show(grid.groups.length > 0 && { grid, way });
      if (element.scrollWidth <= element.clientWidth) break;
    }
    element.scrollTop = scrollTop;
  }

  return { element, show };
}
