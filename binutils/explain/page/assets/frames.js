// A function's stack frame beside its instructions. Choosing a slot marks the instructions that use
// it, and choosing an instruction marks its slots.

const SLOT_COLOURS = {
  "return address": "header",
  "saved register": "table",
  canary: "missing",
  parameter: "constants",
  variable: "code",
  "incoming argument": "stack",
  "outgoing argument": "stack",
  unnamed: "data",
};

const showPointer = (name) => ` \u2190${name}`;

const findVariable = (frame, name) =>
  name && [...frame.slots, ...frame.lodgers].find((each) => each.name === name);

// The rows of the picture: {slot, member}, {lodger, text} or {heading}.
function frameItems(frame) {
  return [
    frame.slots[0]?.isCallers && { heading: "The caller's frame" },
    ...frame.slots.flatMap((slot, index) => [
      !slot.isCallers &&
        frame.slots[index - 1]?.isCallers && { heading: `The frame of ${frame.name}` },
      { slot },
      ...slot.members.map((member) => ({ slot, member })),
    ]),
    frame.lodgers.length > 0 && { heading: "Outside the frame" },
    ...frame.lodgers.flatMap((lodger) =>
      // A long list of homes goes on over more rows.
      `${lodger.title}: ${lodger.home}`
        .match(/\S.{0,39}(?= |$)|\S+/g)
        .map((text, index) => ({ lodger, text: (index ? "     " : " ") + text })),
    ),
  ].filter(Boolean);
}

class FramesView {
  constructor(element) {
    this.slots = new List("Slots", {
      draw: (item) => this.drawSlot(item),
      decorate: (row, item) =>
        row.classList.toggle("marked", this.marked.has(item.slot ?? item.lodger)),
      choose: (item) => this.chooseSlot(item.slot ?? item.lodger),
    });
    this.code = new List("Instructions", {
      draw: (instruction) => this.drawInstruction(instruction),
      decorate: (row, instruction) => row.classList.toggle("marked", this.marked.has(instruction)),
      choose: (instruction) => this.chooseInstruction(instruction),
    });
    const panes = [
      { className: "slots", title: "Stack, high addresses first", list: this.slots },
      { className: "code", title: "Instructions", list: this.code },
    ].map(({ list, ...pane }, rank) =>
      makeFoldingPane({
        ...pane,
        rank,
        width: 18,
        body: list.element,
        focus: () => list.element.focus(),
      }),
    );
    this.shelf = new Shelf("frame", panes);
    for (const pane of panes) pane.element.onkeydown = (event) => this.shelf.takeKey(pane, event);
    this.summary = make("p.lead");
    this.remark = make("p.remark.card", { "aria-live": "polite" });
    const toolbar = make("div.toolbar", this.summary);
    const counts = new Map();
    for (const { name } of build.frames) counts.set(name, (counts.get(name) ?? 0) + 1);
    this.pressFrame = makeChoices(
      toolbar,
      "Function",
      build.frames.map(({ name, file }) => (counts.get(name) > 1 ? `${name} (${file})` : name)),
      (index) => this.show(build.frames[index]),
    );
    fill(element, toolbar, this.shelf.element, this.remark);
    this.shelf.arrange();
    this.show(build.frames.find((frame) => frame.name === "main") ?? build.frames[0]);
  }

  show(frame) {
    this.frame = frame;
    this.marked = new Set();
    this.instructions = frame.instructions.map(([address, text]) => ({ address, text, uses: [] }));
    for (const slot of frame.slots)
      for (const [index, how] of slot.uses) this.instructions[index].uses.push({ slot, how });
    const boxes = frame.slots.flatMap((slot) => [slot, ...slot.members]);
    const widest = (measure) => boxes.reduce((most, box) => Math.max(most, measure(box)), 0);
    this.placeWidth = widest((box) => box.place.length);
    this.titleWidth = widest((box) => (box.title ?? "padding").length + (box.members ? 0 : 2));
    const tailWidth = widest(({ note, pointers = [] }) =>
      pointers.reduce((sum, name) => sum + showPointer(name).length, note ? " shared".length : 0),
    );
    this.slots.element.style.setProperty("--beside-title", `${this.placeWidth + tailWidth}ch`);
    this.pressFrame(build.frames.indexOf(frame));
    fill(this.summary, frame.summary);
    fill(
      this.remark,
      "Choose a slot to mark the instructions that use it, or an instruction to mark its slot.",
    );
    this.slots.setItems(frameItems(frame));
    this.code.setItems(this.instructions);
    for (const list of [this.slots, this.code]) list.scrollTo(0);
  }

  colourOf(slot) {
    return `kind-${SLOT_COLOURS[build.slotKinds[slot.kind].name] ?? "other"}`;
  }

  drawSlot({ heading, slot, member, text }) {
    if (heading) return make("div.row.heading", heading);
    if (text) return make("div.row", text);
    const { place, size } = member ?? slot;
    const title = member ? `  ${member.title ?? "padding"}` : slot.title;
    const isEmpty = member ? !member.title : build.slotKinds[slot.kind].name === "padding";
    const classes = ["span.slot", this.colourOf(slot), member && "member", isEmpty && "empty"];
    return make(
      "div.row",
      make("span.gutter", place.padStart(this.placeWidth)),
      make(
        classes.filter(Boolean).join("."),
        make("span.declaration", { title, style: `width: ${this.titleWidth}ch` }, title),
        make("span.faint", String(size || "?").padStart(4)),
      ),
      !member && slot.note && make("span.faint", " shared"),
      !member && slot.pointers.map((name) => make("b", showPointer(name))),
    );
  }

  drawInstruction({ address, text, uses }) {
    return make(
      uses.length ? `div.row.${this.colourOf(uses[0].slot)}` : "div.row",
      make("span.gutter", address.slice(2)),
      colour(` ${text}`, ASSEMBLY_TOKENS),
      make(
        "span.destination",
        uses
          .map(({ slot, how }) =>
            slot.name && how.endsWith("slot of") ? `(${slot.name})` : slot.name,
          )
          .filter(Boolean)
          .join(", "),
      ),
    );
  }

  placeOf(instruction) {
    return { frame: this.frame, address: BigInt(instruction.address) };
  }

  chooseSlot(slot) {
    if (!slot) return this.slots.update();
    const users = (slot.uses ?? []).map(([index]) => this.instructions[index]);
    this.marked = new Set([slot, ...users]);
    this.slots.update();
    if (users.length) this.code.centre(slot.uses[0][0], slot.uses[0][0], slot.uses.at(-1)[0]);
    else this.code.update();
    fill(
      this.remark,
      make("b", slot.title),
      slot.home
        ? `: ${slot.home}.`
        : [
            slot.size > 0 && `, ${plural(slot.size, "byte")} at ${slot.place}`,
            `. ${build.slotKinds[slot.kind].purpose} ${slot.note ?? ""}`,
          ],
      users.length > 0 && drawLinks(this.placeOf(users[0]), "frames"),
    );
  }

  chooseInstruction(instruction) {
    const slots = instruction.uses.map((use) => use.slot);
    this.marked = new Set([instruction, ...slots]);
    this.code.reveal(this.instructions.indexOf(instruction));
    if (slots.length)
      this.slots.reveal(this.slots.items.findIndex((item) => item.slot === slots[0]));
    else this.slots.update();
    const uses = instruction.uses.map(({ slot, how }) => `${how} ${slot.title}`);
    fill(
      this.remark,
      make("code", instruction.text),
      ` ${uses.join(", and ") || "names no slot"}.`,
      drawLinks(this.placeOf(instruction), "frames"),
    );
  }

  // ---- As a view

  static leadsTo = (place) => place.frame;

  goTo({ frame, variable, address }) {
    this.show(frame);
    const slot = findVariable(frame, variable);
    const instruction = this.instructions.findLast((each) => BigInt(each.address) <= address);
    if (slot) {
      this.slots.reveal(this.slots.items.findIndex((item) => (item.slot ?? item.lodger) === slot));
      this.chooseSlot(slot);
    } else if (instruction) {
      this.chooseInstruction(instruction);
    }
  }

  focus() {
    this.shelf.focus();
  }

  save() {
    const chosen = this.instructions.indexOf([...this.marked][0]);
    return [build.frames.indexOf(this.frame), this.slots.cursor, chosen].join("_");
  }

  restore(text) {
    const [frame, row, chosen] = text.split("_").map(Number);
    if (build.frames[frame]) this.show(build.frames[frame]);
    const item = this.slots.items[row];
    if (item) this.slots.reveal(row);
    if (this.instructions[chosen]) this.chooseInstruction(this.instructions[chosen]);
    else if (item) this.chooseSlot(item.slot ?? item.lodger);
  }
}
