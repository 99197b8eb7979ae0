// The open thread: its turns and trip as the server has them, and the run in progress. It draws nothing.

import * as api from "./api.js";

const TURNS_AT_A_TIME = 10;
const TITLE_CHARACTERS = 60;
const RETRY_MS = 1000;

export class Thread {
  /** From the turn numbered `first` on. One is replaced, never changed, so that the page can tell which to draw. */
  turns = [];
  first = 0;
  trip = null;
  /** The entries of the trips that were put away. */
  shelved = [];
  units = null;
  isBusy = false;
  isCutOff = false;
  /** Messages that the server does not have yet, as `{text, operations}`. */
  unsent = [];
  #newId = api.newId();
  #opening = "";
  #checkpoint = null;
  #history = { turns: [] };
  #closed = new AbortController();
  #run = null;
  #isStopping = false;

  /**
   * With no `id`, the thread is created by its first message. `onTaken` is called once the server has a
   * message, and `onUnsent` is given back the texts that it will not get.
   */
  constructor(id, { onChange, onTaken, onUnsent }) {
    Object.assign(this, { id, onChange, onTaken, onUnsent });
  }

  get isPaused() {
    return Boolean(this.turns.at(-1)?.pauses?.length);
  }

  get title() {
    return titleOf([this.trip?.name, this.#opening].filter(Boolean).join(" · "));
  }

  /** Stop listening. A run goes on, and is found again when the thread is next opened. */
  close() {
    this.#closed.abort();
  }

  async open() {
    await this.#whileBusy(async () => {
      const run = await this.#load();
      if (run) await this.#follow(await api.rejoinRun(this.id, run, this.#closed.signal));
    });
  }

  /** Catch up with what the terminal or another tab has added. */
  async refresh() {
    if (!this.#checkpoint || this.isBusy) return;
    const { checkpoint, run } = await api.threadView(this.id, this.first + this.turns.length);
    if (run || checkpoint > this.#checkpoint) await this.open();
  }

  /** During a run, the message waits its turn. With `operations` on the trip, its text only describes them. */
  async send(text, operations) {
    this.unsent.push({ text, operations });
    this.onChange();
    await this.#whileBusy(() => this.#sendNext());
  }

  async decide(resume) {
    await this.#whileBusy(async () => {
      await this.#follow(await api.resumeRun(this.id, resume, this.#closed.signal));
    });
  }

  async stop() {
    this.#isStopping = true;
    if (this.#run) await api.cancelRun(this.id, this.#run);
  }

  async showEarlier() {
    const { turns, first } = await api.threadView(this.id, Math.max(this.first - TURNS_AT_A_TIME, 0));
    this.turns.unshift(...turns.slice(0, Math.max(this.first - first, 0)));
    this.first = Math.min(this.first, first);
    this.onChange();
    await this.#recall();
  }

  async #whileBusy(work) {
    if (this.isBusy) return;
    [this.isBusy, this.#isStopping] = [true, false];
    this.onChange();
    try {
      await work();
      // A message written before a pause was seen must not reject it.
      while (this.unsent.length && !this.isPaused && !this.#isStopping && !this.#closed.signal.aborted) {
        await this.#sendNext();
      }
    } finally {
      this.#giveBack(this.unsent.splice(0));
      [this.isBusy, this.isCutOff, this.#run] = [false, false, null];
      if (this.turns.at(-1)?.isRunning) this.#amend({ isRunning: false });
      this.onChange();
    }
    await this.#recall();
  }

  #giveBack(messages) {
    const typed = messages.filter((message) => !message.operations);
    if (typed.length) this.onUnsent(typed.map((message) => message.text));
  }

  async #sendNext() {
    const [message, id, title] = [this.unsent[0], api.newId(), this.title];
    const events = await api.startRun(this.id ?? this.#newId, { id, ...message }, !this.id, this.#closed.signal);
    this.id ??= this.#newId;
    this.#opening ||= message.text;
    this.#amend({ pauses: [] });
    this.turns.push({ id, question: this.unsent.shift().text, isEdit: Boolean(message.operations) });
    const named = await this.#rename(title);
    this.onTaken(this);
    await this.#follow(events).finally(() => {
      // A run that was stopped or failed before its first step did not keep the message.
      if (!this.turns.some((turn) => turn.id === id)) this.#giveBack([message, ...this.unsent.splice(0)]);
    });
    await this.#rename(named);
  }

  /** The list's title is a nicety, so a failure to set it must not end the turn. */
  async #rename(before) {
    if (this.title && this.title !== before) await api.nameThread(this.id, this.title).catch(() => {});
    return this.title;
  }

  /** Hear a run to its end. A stream that breaks says nothing of the run, so it is joined again. */
  async #follow(events) {
    const tripBefore = JSON.stringify(this.trip?.entries);
    let failure, heard;
    this.#amend({ isRunning: true, pauses: [] });
    for (let run = true; run; ) {
      try {
        if (events) failure = await this.#hear(events);
        [heard, events] = [this.turns.at(-1), null];
        if ((run = await this.#load())) events = await api.rejoinRun(this.id, run, this.#closed.signal);
      } catch (error) {
        if (!error.isUnreachable || this.#closed.signal.aborted) throw error;
        [this.isCutOff, events] = [true, null];
        this.onChange();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    // What a node said and did before a stop is not in the thread's state.
    const last = this.turns.at(-1);
    if (last?.question === heard?.question && !last.isAnswered && !this.isPaused) {
      const hasChangedTrip = this.trip ? JSON.stringify(this.trip.entries) !== tripBefore : undefined;
      const answer = last.isUnsaved ? last.answer : heard.answer; // no totals that were not kept
      this.#amend({ trace: heard.trace, answer, hasChangedTrip });
    }
    if (failure && !this.#isStopping) throw new Error(`The answer failed: ${failure}`);
  }

  /** Gives the run's failure, if any. A stream that is joined again repeats some of what the turn has. */
  async #hear(events) {
    const { answer: saidBefore = "", trace: doneBefore = [] } = this.turns.at(-1) ?? {};
    let [said, done, failure] = ["", [], null];
    for await (const { event, data } of events) {
      if (event === "metadata") await this.#know(data.run_id);
      else if (event === "error") failure = data.message || data.error;
      else if (event === "updates") this.#update(Object.values(data));
      else if (event === "messages" && /^ai/i.test(data[0].type)) {
        said += data[0].content;
        const earlier = saidBefore.split("\n\n").filter((paragraph) => !said.includes(paragraph));
        this.#amend({ answer: [...earlier, said.trim()].join("\n\n") });
      } else if (event === "custom" && data?.kind) {
        done = [...done, data];
        const isRepeated = (step) => done.some(({ kind, text }) => kind === step.kind && text === step.text);
        this.#amend({ trace: [...doneBefore.filter((step) => !isRepeated(step)), ...done] });
      }
    }
    return failure;
  }

  async #know(run) {
    this.#run = run;
    if (this.#isStopping) await this.stop();
  }

  #update(updates) {
    for (const { ledger, trip } of updates.filter(Boolean)) {
      if (trip) this.trip = trip;
      if (ledger) this.#amend({ entries: ledger.entries });
    }
  }

  #amend(change) {
    if (this.turns.length) this.turns.push({ ...this.turns.pop(), ...change });
    this.onChange();
  }

  /** Take what the server has from the last answered turn on. Gives the id of a run that has not ended. */
  async #load() {
    const answered = this.turns.findLastIndex((turn) => turn.isAnswered);
    const view = await api.threadView(this.id, this.turns.length ? this.first + Math.max(answered, 0) : undefined);
    const known = new Map(this.turns.map((turn) => [turn.id, turn]));
    const isKept = ({ id }) => known.get(id)?.isAnswered || (view.run && known.get(id)?.isRunning);
    const earlier = this.turns.slice(0, Math.max(view.first - this.first, 0));
    this.turns = [...earlier, ...view.turns.map((turn) => (isKept(turn) ? known.get(turn.id) : turn))];
    this.first = view.first - earlier.length;
    Object.assign(this, { trip: view.trip, shelved: view.shelved, units: view.units, isCutOff: false });
    [this.#opening, this.#checkpoint, this.#history] = [view.opening, view.checkpoint, { turns: [] }];
    if (view.described) this.#describe(view.described);
    this.#amend({ pauses: view.pauses, decided: view.decided, isRunning: Boolean(view.run) });
    if (view.run) await this.#know(view.run);
    return view.run;
  }

  /** The state describes the latest turn only, so an earlier one's ledger is in the thread's history. */
  async #recall() {
    const isWanted = (turn) => turn.id && !turn.isDescribed && !turn.isRunning;
    for (;;) {
      for (const described of this.#history.turns) this.#describe(described);
      if (this.#closed.signal.aborted || this.#history.next === null || !this.turns.some(isWanted)) return;
      this.#history = await api.earlierSteps(this.id, this.#history.next);
    }
  }

  #describe({ said, ...described }) {
    const at = this.turns.findLastIndex((turn) => turn.id === described.id);
    if (at < 0 || this.turns[at].isDescribed) return;
    this.turns[at] = { answer: said, ...this.turns[at], ...described, isDescribed: true };
    this.onChange();
  }
}

function titleOf(text) {
  const characters = Array.from(text.slice(0, 1000).toWellFormed().trim().replace(/\s+/g, " "));
  return characters.slice(0, TITLE_CHARACTERS).join("") + (characters.length > TITLE_CHARACTERS ? "…" : "");
}
