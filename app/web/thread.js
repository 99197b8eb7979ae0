// The open thread: its turns and trip as the server has them, and the run in progress. It draws nothing.

import * as api from "./api.js";

const TURNS_AT_A_TIME = 10;
const TITLE_CHARACTERS = 60;

export class Thread {
  /** A turn is replaced, never changed, so that the page can tell which to draw again. */
  turns = [];
  /** The first turn that is shown. */
  first = Infinity;
  trip = null;
  isBusy = false;
  /** Messages that the server does not have yet. */
  unsent = [];
  #checkpoint = null;
  #closed = new AbortController();
  #history = null;
  #run = null;
  #isStopping = false;

  /**
   * With no `id`, the thread is created by its first message. `onTaken` is called once the server has a
   * message, and `onUnsent` is given back those that it will not get.
   */
  constructor(id, { onChange, onTaken, onUnsent }) {
    Object.assign(this, { id, onChange, onTaken, onUnsent });
  }

  get isPaused() {
    return Boolean(this.turns.at(-1)?.pauses?.length);
  }

  /** Stop listening. A run goes on, and is found again when the thread is next opened. */
  close() {
    this.#closed.abort();
  }

  async open() {
    await this.#whileBusy(async () => {
      const run = await api.unfinishedRun(this.id);
      if (run) {
        await this.#load();
        // A server may store nothing of a turn until it ends, but the run has its message.
        const [asked] = turnsOf((run.kwargs?.input ?? run.input)?.messages);
        this.#amend({ pauses: [] });
        if (asked && asked.question !== this.turns.at(-1)?.question) this.turns.push({ question: asked.question });
        this.#amend({ isRunning: true });
        await this.#follow(run.run_id);
        await api.joinRun(this.id, run.run_id, this.#closed.signal);
        this.#amend({ isRunning: false });
      }
      await this.#load();
    });
  }

  /** Catch up with what the terminal or another tab has added. */
  async refresh() {
    if (!this.#checkpoint || this.isBusy) return;
    const state = await api.threadState(this.id);
    if (state.checkpoint?.checkpoint_id > this.#checkpoint) await this.open();
  }

  /** During a run, the message waits its turn. */
  async send(question) {
    this.unsent.push(question);
    this.onChange();
    await this.#whileBusy(() => this.#sendNext());
  }

  async decide(resume) {
    await this.#whileBusy(async () => {
      await this.#stream(await api.startRun(this.id, { command: { resume } }, this.#closed.signal));
    });
  }

  async stop() {
    this.#isStopping = true;
    if (this.#run) await api.cancelRun(this.id, this.#run);
  }

  async showEarlier() {
    this.first = Math.max(this.first - TURNS_AT_A_TIME, 0);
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
      if (this.unsent.length) this.onUnsent(this.unsent.splice(0));
      [this.isBusy, this.#run] = [false, null];
      if (this.turns.at(-1)?.isRunning) this.#amend({ isRunning: false });
      this.onChange();
    }
    await this.#recall();
  }

  async #sendNext() {
    const [question, before] = [this.unsent[0], this.turns.length];
    this.id ??= (await api.createThread(titleOf(question))).thread_id;
    const input = { messages: [{ role: "user", content: question.toWellFormed() }] };
    const events = await api.startRun(this.id, { input }, this.#closed.signal);
    this.#amend({ pauses: [] });
    this.first = Math.min(this.first, before);
    this.turns.push({ question: this.unsent.shift() });
    this.onTaken(this);
    await this.#stream(events).finally(() => {
      // A run that was stopped or failed before its first step did not keep the message.
      if (this.turns.length <= before) this.onUnsent([question, ...this.unsent.splice(0)]);
    });
  }

  async #follow(run) {
    this.#run = run;
    if (this.#isStopping) await this.stop();
  }

  async #stream(events) {
    let failure;
    const tripBefore = JSON.stringify(this.trip ?? null);
    this.#amend({ isRunning: true, pauses: [] });
    for await (const { event, data } of events) {
      const { answer = "", trace = [] } = this.turns.at(-1);
      if (event === "metadata") await this.#follow(data.run_id);
      else if (event === "messages" && /^ai/i.test(data[0].type)) this.#amend({ answer: answer + textOf(data[0]) });
      else if (event === "custom" && data?.kind) this.#amend({ trace: [...trace, data] });
      else if (event === "updates") this.#amend(ledgerIn(data));
      else if (event === "error" && !this.#isStopping) failure = data.message || data.error;
    }
    const { question, answer, trace } = this.turns.at(-1);
    await this.#load();
    // What a node said and did before a pause or a stop is not in the thread's state.
    const last = this.turns.at(-1);
    if (last?.question === question && !last.isAnswered) {
      const hasChangedTrip = this.trip ? JSON.stringify(this.trip) !== tripBefore : undefined;
      this.#amend({ trace, hasChangedTrip, ...(!last.isUnsaved && { answer }) }); // no totals that were not kept
    }
    if (failure) throw new Error(`The answer failed: ${failure}`);
  }

  #amend(change) {
    if (this.turns.length) this.turns.push({ ...this.turns.pop(), ...change });
    this.onChange();
  }

  async #load() {
    const state = await api.threadState(this.id);
    const settled = new Map(this.turns.filter((turn) => turn.isAnswered).map((turn) => [turn.id, turn]));
    this.turns = turnsOf(state.values?.messages).map((turn) => settled.get(turn.id) ?? turn);
    this.first = Math.min(this.first, Math.max(this.turns.length - TURNS_AT_A_TIME, 0));
    this.trip = state.values?.trip;
    this.#checkpoint = state.checkpoint?.checkpoint_id;
    this.#history = api.history(this.id);
    this.#describe(state);
    const pauses = pausesOf(state);
    this.#amend({ pauses, decided: pauses.length ? [] : state.tasks.flatMap((task) => task.interrupts ?? []) });
  }

  /** The state describes the latest turn only, so an earlier one's ledger is in the thread's history. */
  async #recall() {
    const isWanted = (turn) => turn.id && !turn.isDescribed;
    while (!this.#closed.signal.aborted && this.turns.slice(this.first).some(isWanted)) {
      const { value: state, done } = await this.#history.next();
      if (done) return;
      this.#describe(state);
    }
  }

  /** Give a turn what the latest state of its own says about it. */
  #describe({ values, next, tasks }) {
    const id = values?.messages?.findLast((message) => message.type === "human")?.id;
    const at = this.turns.findLastIndex((turn) => id && turn.id === id);
    // The start of the next turn has the same values, but not where this one stopped.
    if (at < 0 || this.turns[at].isDescribed || next.includes("__start__")) return;
    // Until the router has run, these still describe the turn before.
    const { ledger, trace, errors, replies = [] } = next.includes("router") ? {} : values;
    const answer = replies.map((reply) => reply.text).join("\n\n");
    const isUnsaved = tasks.some((task) => task.name === "trip_planner" && !task.result);
    this.turns[at] = { answer, ...this.turns[at], ledger, trace, errors, isUnsaved, isDescribed: true };
    this.onChange();
  }
}

function turnsOf(messages = []) {
  const turns = [];
  for (const message of messages) {
    if (message.type === "human" || message.role === "user") turns.push({ id: message.id, question: textOf(message) });
    if (message.type === "ai" && !message.tool_calls?.length) turns.push({ ...turns.pop(), answer: textOf(message), isAnswered: true });
  }
  return turns;
}

/** An answered pause stays on its task until that ends. Only the inner loop shows that it has moved on. */
function pausesOf(state) {
  return state.tasks.flatMap((task) => (task.state?.tasks ? pausesOf(task.state) : (task.interrupts ?? [])));
}

function ledgerIn(updates) {
  const update = Object.values(updates).find((each) => each?.ledger !== undefined);
  return { ...(update && { ledger: update.ledger }), isUnsaved: Boolean(updates.router?.ledger) };
}

function textOf({ content }) {
  const texts = [content].flat().map((block) => (typeof block === "string" ? block : block?.text));
  return texts.filter((text) => typeof text === "string").join("\n");
}

export function titleOf(question) {
  const characters = Array.from(question.slice(0, 1000).toWellFormed().trim().replace(/\s+/g, " "));
  return characters.slice(0, TITLE_CHARACTERS).join("") + (characters.length > TITLE_CHARACTERS ? "…" : "");
}
