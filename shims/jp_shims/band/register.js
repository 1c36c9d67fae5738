// The band above Claude Code's prompt. The daemon chooses, grades and words everything.
import { digits, socketPath } from "./settings.js";

/**
 * @typedef {import("claude-code").EngineInterface} Engine
 * @typedef {{ question_id: string, prompt: string, title: string, choices: string[] | null }} Question
 */

// The first is for "unsure". None of the letters means anything to a permission dialog.
const KEYS = digits ? "01234" : "bzxcv";
const VERDICT_ROWS = 4;
const sender = `band:${Math.random().toString(36).slice(2)}`;

/** @type {{ question: Question | null, unsure: string } | null | undefined} undefined until asked for */
let view;
let verdict = "";
let busy = false;

/**
 * @param {Engine} $
 * @param {string} command
 * @param {object} values
 */
async function call($, command, values) {
  try {
    const body = JSON.stringify({ ...values, sender });
    const reply = await $.http.fetch(`http://localhost/v1/${command}`, { method: "POST", body, socketPath });
    return JSON.parse(reply.text);
  } catch {
    return null;
  }
}

/**
 * @param {Engine} $
 * @param {Question} question
 * @param {number} number
 */
async function answer($, question, number) {
  if (busy) return;
  busy = true;
  const result = await call($, "answer", { id: question.question_id, value: String(number), offer_more: false });
  verdict = result?.data.message ?? result?.text ?? "";
  view = undefined;
  busy = false;
  $.ui.invalidate("ui.render");
}

/** @type {import("claude-code").Register} */
export const register = (on) => {
  on("ui.render", { component: "AbovePrompt" }, async ($, e, next) => {
    const rest = await next(e);
    if (!e.props.isWorking) {
      view = undefined;
      verdict = "";
    }
    if (!e.props.isWorking || e.props.hasSurvey) return rest;
    if (view === undefined) view = (await call($, "watch", { band: true }))?.data ?? null;
    const question = view?.question;
    if (!view || !question?.choices || question.prompt.length > 200 || e.props.maxRows < 3) return rest;

    const { Box, Button, Text } = $.ui.resolve(e);
    const buttons = [view.unsure, ...question.choices].map((label, number) =>
      Button({
        key: `jp-${number}`,
        label,
        hotkey: KEYS.charAt(number),
        plain: true,
        onPress: () => void answer($, question, number),
      }),
    );
    const said = verdict
      .split("\n")
      .slice(0, Math.max(0, Math.min(VERDICT_ROWS, e.props.maxRows - 4)))
      .join("\n");
    return Box({
      flexDirection: "column",
      children: [
        ...(said ? [Text({ dimColor: true, children: said })] : []),
        Text({ children: `jp · ${question.title}  ${question.prompt}` }),
        Box({ columnGap: 3, flexWrap: "wrap", children: [...buttons.slice(1), ...buttons.slice(0, 1)] }),
        rest,
      ],
    });
  });
};
