// The commands that were run.

// A browser would break a line after any hyphen, and make --static look like "-" and "-static".
function drawCommand(command) {
  return make(
    "pre.command",
    "$",
    command.split(" ").map((word) => [" ", make("span", word)]),
  );
}

function drawStep(step) {
  return make(
    `section.step.card.${step.status.replace(" ", "-")}`,
    make(
      "h2",
      STAGES[step.stage].tool,
      make("span.faint", `${step.input ?? "the objects"} \u2192 ${step.output}`),
      make("span", step.status),
    ),
    drawCommand(step.command),
    step.messages && make("pre", step.messages),
  );
}

function makeCommandsView(element) {
  const steps = make("div.scrolls", { tabindex: 0 }, build.steps.map(drawStep));
  fill(
    element,
    make(
      "p.lead",
      "These are the commands that mini-cc chose. mini-explain added -g, which does not change the code, " +
        "and asked the assembler for a listing and the linker for a map.",
    ),
    steps,
  );
  return { focus: () => steps.focus() };
}
