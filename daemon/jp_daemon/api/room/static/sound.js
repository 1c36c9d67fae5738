// Plays a clip part by part, fetching each while the one before it sounds.

const audio = new Audio();
let turn = 0;

export function stop() {
  turn += 1;
  audio.pause();
}

/** @param {string} url */
async function load(url) {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(await reply.text());
  return reply.blob();
}

/**
 * @param {string[]} urls
 * @param {(played: number) => void} told
 */
export async function play(urls, told) {
  stop();
  const mine = turn;
  let coming = load(urls[0] ?? "");
  for (let n = 1; n <= urls.length; n++) {
    const sound = await coming;
    if (turn !== mine) return;
    if (n < urls.length) coming = load(urls[n] ?? "");
    URL.revokeObjectURL(audio.src);
    audio.src = URL.createObjectURL(sound);
    const ended = new Promise((resolve) => audio.addEventListener("pause", resolve, { once: true }));
    await audio.play();
    await ended;
    if (turn !== mine) return;
    told(n);
  }
}
