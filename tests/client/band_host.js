// A stand-in for Claude Code's documented mod interface. It prints what the band draws.
import { request } from "node:http";
import { pathToFileURL } from "node:url";

const { register } = await import(pathToFileURL(process.argv[2]));
const hooks = {};
register((event, _, hook) => {
  hooks[event] = hook;
});

let redraw;
const element = (props) => props;
const $ = {
  http: {
    fetch: (url, { method, body, socketPath }) =>
      new Promise((resolve, reject) => {
        const sent = request({ socketPath, method, path: new URL(url).pathname }, async (reply) => {
          resolve({ text: Buffer.concat(await reply.toArray()).toString() });
        });
        sent.on("error", reject).end(body);
      }),
  },
  ui: { resolve: () => ({ Box: element, Text: element, Button: element }), invalidate: () => redraw() },
};
const draw = (props) =>
  hooks["ui.render"]($, { props: { isWorking: true, hasSurvey: false, maxRows: 12, ...props } }, async () => "theirs");

const seen = {
  events: Object.keys(hooks),
  idle: await draw({ isWorking: false }),
  survey: await draw({ hasSurvey: true }),
  working: await draw({}),
};
if (seen.working.children) {
  await new Promise((resolve) => {
    redraw = resolve;
    seen.working.children[1].children.at(-1).onPress();
  });
  seen.after = await draw({});
}
console.log(JSON.stringify(seen));
