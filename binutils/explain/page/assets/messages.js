// What the tools complained of, and the banner that shows one complaint at a time, errors first.

const failedSteps = build.steps.filter((step) => step.status === "failed");
const unitOfStep = (step) =>
  build.units.find((unit) => unit.steps.some((index) => build.steps[index] === step));

function originOfMessage(line) {
  const [, path, number] = line.match(/^(.+?):(\d+):/) ?? [];
  return path && findOrigin(path, Number(number));
}

// A problem is {step, severity, lines, origin}, with its quoted source and its notes.
function readProblems(step) {
  const found = [];
  const preamble = [];
  for (const line of step.messages.split("\n").filter(Boolean)) {
    const severity = line.match(/^\S.*?: (?:fatal )?(error|warning|note): /i)?.[1].toLowerCase();
    if (severity && severity !== "note")
      found.push({ step, severity, lines: [], origin: originOfMessage(line), headline: line });
    if (!found.length || /^(In file included| +from )/.test(line)) preamble.push(line);
    else found.at(-1).lines.push(...preamble.splice(0), line);
  }
  // Another linker may not say "error".
  if (step.status === "failed" && !found.some((problem) => problem.severity === "error")) {
    const lines = step.messages.split("\n");
    const origin = lines.map(originOfMessage).find(Boolean);
    return [{ step, severity: "error", lines, origin, headline: step.messages }];
  }
  return found;
}

const problems = build.steps
  .flatMap(readProblems)
  .sort((a, b) => (b.severity === "error") - (a.severity === "error"));

// Both places of a multiple definition are at fault.
const severityOfLine = new Map(
  problems
    .toReversed()
    .flatMap(({ severity, origin, lines }) =>
      [origin, ...lines.filter((line) => line.endsWith("first defined here")).map(originOfMessage)]
        .filter(Boolean)
        .map((each) => [each, severity]),
    ),
);

function findLinkProblem(words, name) {
  return problems.find(
    ({ step, headline }) =>
      step === build.steps.at(-1) &&
      headline
        .split("\n")
        .some((line) => line.includes(words) && line.match(/[`'](.*?)'/)?.[1] === name),
  );
}

// The last note is the one that says what to do.
function adviceOf(problem) {
  const advice = problem.lines.findLast((line) => line.includes(": note: "))?.split(": note: ")[1];
  return advice ? `Its advice: ${advice}.` : "";
}

function summariseProblem({ severity, step }) {
  if (severity === "warning") return `A warning from ${STAGES[step.stage].tool}`;
  return (
    `The build failed at stage ${step.stage + 1} of ${STAGES.length}, ` +
    `${STAGES[step.stage].activity} ${baseName(step.input ?? step.output)}`
  );
}

class Messages {
  constructor() {
    this.element = make("section.messages.card", { role: "alert" });
    this.folder = makeFolder(this.element, "the message (m)");
    this.heading = make("h2");
    this.count = make("span.faint");
    this.text = make("pre", { tabindex: 0 });
    this.link = make("span");
    const stepper = (step, label, sign) =>
      make("button", { "aria-label": label, title: label, onclick: () => this.step(step) }, sign);
    fill(
      this.element,
      make(
        "div.toolbar",
        this.folder,
        this.heading,
        this.link,
        problems.length > 1 && [
          this.count,
          stepper(-1, "The previous message", "\u2039"),
          stepper(1, "The next message", "\u203a"),
        ],
      ),
      this.text,
    );
    this.show(0);
  }

  show(index) {
    const problem = problems[(this.index = index)];
    const peers = problems.filter((each) => each.severity === problem.severity);
    const others = problems.length - peers.length;
    this.place = { origin: problem.origin, unit: unitOfStep(problem.step) };
    this.element.classList.toggle("failure", problem.severity === "error");
    fill(this.heading, summariseProblem(problem));
    fill(
      this.count,
      `${problem.severity} ${peers.indexOf(problem) + 1} of ${peers.length}`,
      problem.severity === "error" && others > 0 && `, ${plural(others, "warning")}`,
    );
    fill(this.link, problem.origin && drawLink("journey", this.place, showOrigin(problem.origin)));
    fill(this.text, problem.lines.join("\n"));
  }

  step(step) {
    this.show((this.index + step + problems.length) % problems.length);
    if (this.place.origin && currentView().name === "journey") openView("journey").goTo(this.place);
  }
}
