// The commands that were run, and the banner that tells of a failure.

function drawStep(step) {
  return make(
    `section.step.card.${step.status.replace(" ", "-")}`,
    make(
      "h2",
      STAGES[step.stage].tool,
      make("span.faint", `${step.input ?? "the objects"} \u2192 ${step.output}`),
      make("span", step.status),
    ),
    make("pre", `$ ${step.command}`),
    step.messages && make("pre", step.messages),
  );
}

function makeCommandsView(element) {
  fill(
    element,
    make(
      "p.lead",
      "These are the commands that mini-cc chose. mini-explain added -g, which does not change the code, " +
        "and asked the assembler for a listing and the linker for a map.",
    ),
    make("div.scrolls", { tabindex: 0 }, build.steps.map(drawStep)),
  );
}

function drawFailure() {
  const failures = build.steps.filter((step) => step.status === "failed");
  return (
    failures.length > 0 &&
    make(
      "section.failure.card",
      { role: "alert", tabindex: 0 },
      failures.map((step) => [
        make(
          "h2",
          `The build failed at stage ${step.stage + 1} of ${STAGES.length}, ` +
            `${STAGES[step.stage].activity} ${step.input ?? step.output}`,
        ),
        make("pre", step.messages),
      ]),
    )
  );
}
