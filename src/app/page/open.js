// Shows the game that the address names, or else the start screen.

import { problemsOf } from "./api.js";
import { byId } from "./dom.js";
import { inFull } from "./notices.js";

const loading = byId("loading", HTMLElement);
try {
  const { chosen } = await import("./chosen.js");
  await (chosen ? import("./main.js") : import("./start/start.js"));
  loading.hidden = true;
} catch (error) {
  loading.replaceChildren(...problemsOf(error).map((problem) => inFull(problem)));
  throw error;
}
