import { byId, make, write } from "./dom";
import type { Deed, Homework } from "./protocol";

/** The tasks, with a field for each answer. The engine words them and judges them. */
export class HomeworkCard {
  private edition?: number;
  private verdicts: HTMLElement[] = [];
  private readonly button = byId("practise");
  private readonly variant = byId<HTMLInputElement>("variant");

  constructor(private readonly tell: (deed: Deed) => void) {
    const isOpen = () => this.button.getAttribute("aria-expanded") === "true";
    const practise = (on: boolean) => tell({ kind: "practise", on, variant: Number(this.variant.defaultValue) });
    this.button.onclick = () => practise(!isOpen());
    this.variant.onchange = () => tell({ kind: "variant", text: this.variant.value });
    if (isOpen()) {
      practise(true);
    }
  }

  show(homework?: Homework): void {
    this.button.setAttribute("aria-expanded", String(homework !== undefined));
    byId("homework").hidden = !homework;
    const { classList } = byId("lesson");
    classList.toggle("practising", homework !== undefined);
    classList.toggle("awaiting", homework?.isRevealed === false);
    classList.toggle("doubted", Boolean(homework?.doubt));
    if (homework && homework.edition !== this.edition) {
      this.build(homework);
    }
    this.edition = homework?.edition;
    homework?.tasks.forEach(({ verdict, isRight }, index) => {
      write(this.verdicts[index], verdict);
      this.verdicts[index].className = isRight ? "right" : "wrong";
    });
  }

  private build({ variant, doubt, numbers, givens, tasks }: Homework): void {
    const list = (id: string, lines: string[]) => byId(id).replaceChildren(...lines.map((line) => make("li", {}, line)));
    byId("variants").hidden = variant === undefined;
    this.variant.value = String(variant);
    write(byId("doubt"), doubt);
    list("numbers", numbers);
    list("givens", givens);
    this.verdicts = tasks.map(() => make("p", { role: "status" }));
    byId("tasks").replaceChildren(
      ...tasks.map(({ question, unit }, index) => {
        const id = `answer-${index}`;
        const field = make("input", { type: "text", id, autocomplete: "off", spellcheck: false, maxLength: 200 });
        const check = make("button", {}, byId("tasks").dataset.check ?? "");
        const row = make("div", {}, field, make("span", { className: "unit", id: `unit-${index}` }, unit), check);
        field.setAttribute("aria-describedby", `unit-${index}`);
        const form = make("form", {}, make("label", { htmlFor: id }, question), row, this.verdicts[index]);
        // Not on submitting, which a sandboxed frame forbids.
        check.onclick = (event) => {
          event.preventDefault();
          this.tell({ kind: "answer", index, text: field.value });
          // On a phone the motion plays under the tasks, so as much of it as can be is brought into sight.
          if (byId("stage").getBoundingClientRect().top >= byId("homework").getBoundingClientRect().bottom) {
            form.scrollIntoView();
          }
        };
        return make("li", {}, form);
      }),
    );
  }
}
