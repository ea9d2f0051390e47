// Plays the steps that the page holds. It solves nothing: it pastes sprites and shows text.

/**
 * @typedef {[x: number, y: number, width: number, height: number]} Box
 * @typedef {{name: string, box: Box}} Panel
 * @typedef {{box: Box, n: number, names: string[]}} Grid
 * @typedef {Record<number, string | undefined>} Remarks
 * @typedef {{square: number, queens: number[], fair: Remarks, wrong: Remarks, hint: string}} Turn
 * @typedef {{patches: number[], description: string}} Picture
 * @typedef {Picture & {number: number, kind: string, caption: string, counts: number[],
 *   turn: Turn | null, settled?: Picture}} Step
 * @typedef {{locale: string, words: Record<string, string>, sprites: string[], panels: Panel[],
 *   grid: Grid | null, counters: string[], hasCaption: boolean, note: string, rule: string,
 *   restart: string, steps: Step[]}} Data
 */

const SPEEDS = [1, 2, 5, 20, 100, 1000]; // steps a second
const QUICKEST_MS = 200; // between pictures: what comes and goes flashes under 3 times a second
const SOLUTION_MS = 1200;
const WRONG_CLICKS = 2; // before the move is shown
const FAILED_TRY_MS = 3000; // to see why a try fails, before its queen leaves the board
const ADDRESS_MS = 400; // Safari allows 100 changes of the address in 30 seconds
/** @type {Record<string, number[] | undefined>} */
const WAYS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// A browser that is too old stops here, and goes on showing what the page needs.
if (!CSS.supports("(height: 1dvh) and selector(:has(a))")) throw new Error("Too old a browser");
const gunzip = new DecompressionStream("gzip");
document.getElementById("needs")?.remove();

const root = /** @type {HTMLElement} */ (document.getElementById("player"));
const packed = decode(document.getElementById("data")?.textContent ?? "");
const unpacked = packed.stream().pipeThrough(gunzip);
/** @type {Data} */
const data = await new Response(unpacked).json();
const sprites = await Promise.all(data.sprites.map((png) => createImageBitmap(decode(png))));
const sizes = [...new Set(sprites.map(({ width, height }) => `${width}x${height}`))];
const sizeOf = sprites.map(({ width, height }) => sizes.indexOf(`${width}x${height}`));
const { steps, grid } = data;
const last = steps.length - 1;
const numbers = new Intl.NumberFormat(data.locale);

let index = 0;
let timer = 0; // of the next picture, while running
let addressTimer = 0;
let settleTimer = 0;
let isSettled = false; // the step's settled picture is shown in place of its own
let keyTime = 0;
/** @type {{moves: number, right: number, misses: number} | null} */
let exercise = null;

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes]);
}

/** @param {string} key @param {Record<string, string | number>} fields */
function say(key, fields = {}) {
  return data.words[`player_${key}`].replace(/\{(\w+)\}/g, (_, name) => {
    const value = fields[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} key @param {() => void} action */
function button(key, action) {
  const element = make("button", { id: key }, say(key));
  element.addEventListener("click", (event) => {
    // After a mouse click, Space should run the search and not press this button again.
    if (event.detail) root.focus({ preventScroll: true });
    action();
  });
  return element;
}

// The picture

/** The style that puts a box where it lies in another. @param {Box} box @param {Box} outer */
function within([x, y, width, height], [left, top, across, down]) {
  const shares = [(x - left) / across, (y - top) / down, width / across, height / down];
  return ["x", "y", "w", "h"].map((name, i) => `--${name}: ${100 * shares[i]}%`).join(";");
}

const views = data.panels.map(({ name, box }) => {
  const canvas = make("canvas", { width: `${box[2]}`, height: `${box[3]}`, "aria-hidden": "true" });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return { name, box, canvas, context, frame: make("div", { class: "panel" }, canvas) };
});

/** Boards in as many columns as make them largest. @param {typeof views} members */
function tile(members) {
  const widest = Math.max(...members.map(({ box }) => box[2]));
  const shape = widest / Math.max(...members.map(({ box }) => box[3]));
  for (const { frame, box } of members) frame.style.setProperty("--share", `${box[2] / widest}`);
  const widths = members.map((_, i) => {
    const rows = Math.ceil(members.length / (i + 1));
    return `min(100cqw / ${i + 1} - 0.4em, 100cqh * ${shape / rows})`;
  });
  const style = `--shape: ${shape}; --width: max(${widths})`;
  return make("div", { id: "boards", style }, ...members.map((view) => view.frame));
}

/** Panels that keep their places beside each other. @param {typeof views} members */
function group(members) {
  const boxes = members.map((view) => view.box);
  const left = Math.min(...boxes.map(([x]) => x));
  const top = Math.min(...boxes.map(([, y]) => y));
  const width = Math.max(...boxes.map(([x, , across]) => x + across)) - left;
  const height = Math.max(...boxes.map(([, y, , down]) => y + down)) - top;
  for (const { frame, box } of members)
    frame.style.cssText = within(box, [left, top, width, height]);
  const frames = make("div", {}, ...members.map((view) => view.frame));
  return make("div", { id: "others", style: `--shape: ${width / height}` }, frames);
}

/** @param {number} x @param {number} y @param {ImageBitmap} sprite */
function paste(x, y, sprite) {
  for (const { box, context } of views) context.drawImage(sprite, x - box[0], y - box[1]);
}

/** Turns one step's picture into another's, drawing each box once. @param {number} from @param {number} to */
function paint(from, to) {
  const isForward = to > from;
  // For each size of sprite, the corners that a later patch covers.
  const covered = sizes.map(() => new Set());
  /** @type {[number, number, ImageBitmap][]} */
  const topmost = [];
  for (let i = to; i !== from; i += isForward ? -1 : 1) {
    const { patches } = steps[isForward ? i : i + 1];
    for (let done = 0; done < patches.length; done += 4) {
      const at = isForward ? patches.length - 4 - done : done;
      const sprite = patches[at + (isForward ? 3 : 2)];
      const corners = covered[sizeOf[sprite]];
      const corner = (patches[at] << 15) + patches[at + 1];
      if (corners.has(corner)) continue;
      corners.add(corner);
      topmost.push([patches[at], patches[at + 1], sprites[sprite]]);
    }
  }
  for (const patch of topmost.reverse()) paste(...patch);
}

/** Shows the step's settled picture, if it has one, or its own again. @param {boolean} wanted */
function settle(wanted) {
  clearTimeout(settleTimer);
  const { settled } = steps[index];
  if (!settled || wanted === isSettled) return;
  isSettled = wanted;
  const { patches } = settled;
  for (let done = 0; done < patches.length; done += 4) {
    const at = wanted ? done : patches.length - 4 - done;
    paste(patches[at], patches[at + 1], sprites[patches[at + (wanted ? 3 : 2)]]);
  }
  if (!wanted) return;
  boards.ariaLabel = settled.description;
  speak({ ...steps[index], ...settled });
}

// Moving through the steps

/** @param {number} wanted */
function show(wanted) {
  const target = Math.max(0, Math.min(last, wanted));
  settle(false);
  paint(index, target);
  index = target;
  const step = steps[index];
  caption.textContent = step.caption;
  caption.className = step.kind;
  for (const [i, count] of counts.entries()) count.textContent = numbers.format(step.counts[i]);
  place.textContent = say("step_of", { step: step.number, last: steps[last].number });
  slider.value = `${index}`;
  slider.ariaValueText = place.textContent;
  boards.ariaLabel = step.description;
  showButtons();
  if (timer) return;
  speak(step);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, ADDRESS_MS);
}

/** Gives a screen reader what happened and then the picture, nothing twice. @param {Step} step */
function speak({ kind, caption, description }) {
  const news = [kind === "restart" ? data.restart : "", exercise ? "" : caption];
  const sentences = [...news.filter((text) => !description.includes(text)), description];
  spoken.replaceChildren(...sentences.map((text) => make("p", {}, text)));
}

function showButtons() {
  // Not `disabled`, which would take the focus from a button that has just been pressed.
  back.ariaDisabled = `${index === 0}`;
  forward.ariaDisabled = `${index === last}`;
  previous.ariaDisabled = `${findKind(-1) === undefined}`;
  next.ariaDisabled = `${findKind(1) === undefined}`;
  yourTurn.ariaDisabled = `${findMove() === undefined}`;
  yourTurn.ariaPressed = `${exercise !== null}`;
  squares.hidden = !exercise;
  run.textContent = say(timer ? "pause" : "run");
}

/** The nearest step that passes a test. @param {number} direction @param {(step: Step) => unknown} test */
function find(direction, test) {
  for (let i = index + direction; steps[i]; i += direction) if (test(steps[i])) return i;
  return undefined;
}

/** @param {number} direction */
function findKind(direction) {
  return find(direction, (step) => step.kind === landmark.value);
}

function findMove() {
  return find(1, (step) => step.turn);
}

/** Stops whatever is going on, and shows a step. */
function go(target = index) {
  clearTimeout(timer);
  timer = 0;
  if (exercise?.moves) score.textContent = say("turn_score", exercise);
  exercise = null;
  feedback.textContent = "";
  show(target);
}

function toggleRun() {
  if (timer) return go();
  go(index === last ? 0 : index);
  if (document.activeElement === slider) root.focus(); // it would speak every value
  wait();
  showButtons();
}

/** High speeds skip steps, but never a solution, so pictures come no faster. */
function wait(atLeast = 0) {
  const delay = Math.max(QUICKEST_MS, 1000 / Number(speed.value));
  const stride = Math.round((delay * Number(speed.value)) / 1000);
  const advance = () => {
    show(Math.min(index + stride, find(1, (step) => step.kind === "solution") ?? last));
    if (index === last) go();
    else wait(steps[index].kind === "solution" ? SOLUTION_MS : 0);
  };
  timer = setTimeout(advance, Math.max(delay, atLeast));
}

function readAddress() {
  const number = /^#step=(\d+)$/.exec(location.hash)?.[1];
  const found = steps.findIndex((step) => step.number >= Number(number));
  go(number ? (found + steps.length) % steps.length : index); // past the end is the last step
}

function writeAddress() {
  try {
    history.replaceState(null, "", `${location.href.split("#")[0]}#step=${steps[index].number}`);
  } catch {
    // A sandboxed frame may have no address of its own.
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  const target = /** @type {Element} */ (event.target);
  if (target.matches("select") && ["ArrowUp", "ArrowDown"].includes(event.key)) return;
  if (target.matches("button") && [" ", "Enter"].includes(event.key)) {
    if (event.repeat && exercise) event.preventDefault(); // a held key is one move
    return;
  }
  const onward = () => go(index + 1);
  const backward = () => go(index - 1);
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowRight: onward,
    ArrowDown: target === slider ? backward : onward,
    PageDown: onward,
    ArrowLeft: backward,
    ArrowUp: target === slider ? onward : backward,
    PageUp: backward,
    Home: () => go(0),
    End: () => go(last),
    " ": toggleRun,
    f: toggleFullScreen,
  };
  // The key in the place of F counts too, since not every alphabet has the letter.
  const key = event.code === "KeyF" || event.key === "F" ? "f" : event.key;
  const action = actions[key];
  if (!action) return;
  event.preventDefault();
  if (exercise && key !== "f") return moveFocus(key);
  if (event.repeat && event.timeStamp - keyTime < QUICKEST_MS) return;
  keyTime = event.timeStamp;
  action();
}

// Your turn

function toggleExercise() {
  if (exercise || findMove() === undefined) return go();
  // A full board is a solution already: the next move comes after it.
  go(steps[index + 1].kind === "solution" ? index + 1 : index);
  exercise = { moves: 0, right: 0, misses: 0 };
  score.textContent = "";
  settle(true);
  nameCells();
  tell(`${say("turn_prompt")} ${data.rule}`);
  showButtons();
  if (document.activeElement === yourTurn) moveFocus();
}

/** @param {string} message @param {number} [answer] the square to point out */
function tell(message, answer) {
  feedback.textContent = message;
  for (const [square, cell] of cells.entries()) cell.classList.toggle("answer", square === answer);
}

/** The next move, and those that a student who foresees its failure may skip to. */
function openMoves() {
  const moves = [];
  for (let i = index + 1; steps[i]; i++) {
    const { turn, kind } = steps[i];
    if (!turn) continue;
    moves.push({ ...turn, at: i });
    if (kind !== "dead_end") break;
  }
  return moves;
}

/** @param {number} square */
function choose(square) {
  if (!exercise || !grid) return;
  settle(true);
  const moves = openMoves();
  const [first] = moves;
  const same = moves.find((move) => move.square === square);
  if (same) return play(same.at, say("turn_right"));
  for (const { at, fair } of moves) if (fair[square]) return play(at, fair[square]);
  // Taking back a try that has failed is no miss, though the search needs no step for it.
  const { kind, turn } = steps[index];
  if (kind === "dead_end" && turn?.square === square) return tell(say("turn_prompt"));
  const reason = first.wrong[square] ?? first.hint;
  exercise.misses += 1;
  if (exercise.misses < WRONG_CLICKS) return tell(reason);
  tell(`${reason}\n${say("turn_shown", { square: grid.names[first.square] })}`, first.square);
}

/** Scores a move and makes it. @param {number} move its step @param {string} remark */
function play(move, remark) {
  if (!exercise) return;
  exercise.moves += 1;
  if (exercise.misses === 0) exercise.right += 1;
  exercise.misses = 0;
  show(steps[move + 1]?.kind === "solution" ? move + 1 : move);
  const { kind, caption } = steps[index];
  if (kind === "solution" || findMove() === undefined) {
    const isByKeys = squares.contains(document.activeElement);
    go();
    if (isByKeys) yourTurn.focus();
    return tell(caption);
  }
  if (kind === "dead_end") settleTimer = setTimeout(() => settle(true), FAILED_TRY_MS);
  else settle(true);
  nameCells();
  tell(`${remark}\n${caption}`);
}

function nameCells() {
  const [{ queens }] = openMoves();
  for (const [i, square] of (grid?.names ?? []).entries()) {
    cells[i].ariaLabel = queens.includes(i) ? say("queen_on", { square }) : square;
  }
}

/** Focuses the square that an arrow leads to. Any other key leads nowhere. */
function moveFocus(key = "") {
  if (!grid || (key && !WAYS[key])) return;
  const { n } = grid;
  const [down, across] = WAYS[key] ?? [0, 0];
  const square = cells.findIndex((cell) => cell.tabIndex === 0);
  const row = (Math.floor(square / n) + down + n) % n;
  cells[row * n + ((square + across + n) % n)].focus();
}

/** A button over a square. Tab reaches one, and the arrows the rest. @param {number} square */
function makeCell(square) {
  const cell = make("button", { tabindex: square ? "-1" : "0" });
  cell.addEventListener("click", (event) => {
    if (event.detail) root.focus({ preventScroll: true }); // or Space would choose it again
    if (event.detail < 2) choose(square); // a double click is one move
  });
  cell.addEventListener("focus", () => {
    for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
  });
  return cell;
}

// The page

const isBoard = (/** @type {Panel} */ { name }) => name === "board" || name === "lane";
const boards = tile(views.filter(isBoard));
const others = views.filter((view) => !isBoard(view));
const cells = grid?.names.map((_, square) => makeCell(square)) ?? [];
const squares = make("div", { id: "squares" }, ...cells);
const caption = make("p", { id: "caption" });
const feedback = make("p", { id: "feedback", role: "status" });
const score = make("p", { id: "score", role: "status" });
const spoken = make("div", { id: "spoken", class: "unseen", role: "status" });
const counts = data.counters.map(() => make("dd", {}));
const counters = data.counters.map((name, i) => make("div", {}, make("dt", {}, name), counts[i]));
const place = make("span", { id: "place" });
const slider = make("input", { type: "range", max: `${last}`, "aria-label": say("step") });
const back = button("back", () => go(index - 1));
const forward = button("step", () => go(index + 1));
const run = button("run", toggleRun);
const previous = button("previous", () => go(findKind(-1)));
const next = button("next", () => go(findKind(1)));
const yourTurn = button("your_turn", toggleExercise);
const fullScreen = button("full_screen", toggleFullScreen);
const speed = make("select", { id: "speed" });
const landmark = make("select", { id: "landmark" });
const jumps = make(
  "div",
  {},
  make("label", {}, say("jump_to"), landmark),
  make("div", {}, previous, next),
);

for (const count of SPEEDS) {
  speed.add(new Option(say("per_second", { count }), `${count}`, count === 2, count === 2));
}
for (const kind of ["solution", "dead_end", "backtrack"]) {
  if (steps.some((step) => step.kind === kind)) landmark.add(new Option(say(kind), kind));
}
if (grid) {
  squares.style.cssText = `${within(grid.box, views[0].box)}; --n: ${grid.n}`;
  views[0].frame.append(squares);
}
boards.role = "group";
caption.hidden = !data.hasCaption;
jumps.hidden = landmark.length === 0;
yourTurn.hidden = !steps.some((step) => step.turn);
fullScreen.hidden = !document.fullscreenEnabled;
root.role = "main";
root.tabIndex = -1;
root.classList.toggle("race", views.filter(isBoard).length > 1);

const side = make("div", { id: "side" }, make("div", { id: "words" }, caption, feedback, score));
if (counters.length) side.append(make("dl", {}, ...counters));
if (others.length) side.append(group(others));
if (data.note) side.append(make("small", {}, data.note));
root.append(
  make("div", { id: "stage" }, boards, side),
  make("div", { id: "transport" }, back, run, forward, slider, place),
  make("div", { id: "more" }, make("label", {}, say("speed"), speed), jumps, yourTurn, fullScreen),
  spoken,
);

slider.addEventListener("input", () => go(Number(slider.value)));
landmark.addEventListener("change", showButtons);
addEventListener("keydown", onKey);
addEventListener("hashchange", readAddress);
paste(0, 0, sprites[0]);
readAddress();
