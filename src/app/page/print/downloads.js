// Makes the files as jobs, names them and saves them. Each function gives the warnings that only drawing finds.

/** @import {Api, Problem} from "../api.js" */
/** @import {Order} from "./types.js" */
import { runJob, saveFile } from "../jobs.js";

/** @param {Order} order */
export const isZipOfPdfs = ({ apart, sets }) => apart === true && sets.length > 1;

/** @param {Api} api @param {Order} order @param {unknown} [kind] */
function stem(api, { sets, translation, draft }, kind) {
  return [...new Set([api.game, sets.length === 1 && sets[0], kind, translation, draft && "draft"])]
    .filter(Boolean)
    .join("-");
}

/** @param {Api} api @param {Order} order @returns {Promise<Problem[]>} */
export async function downloadPdfs(api, order) {
  const isZip = isZipOfPdfs(order);
  const file = await runJob(api, isZip ? "pdfs" : "pdf", order, isZip ? "Making the PDFs" : "Making the PDF");
  if (file) saveFile(file, `${stem(api, order)}.${isZip ? "zip" : "pdf"}`);
  return [];
}

/** @param {Api} api @param {Order} order @returns {Promise<Problem[]>} */
export async function downloadCutFiles(api, order) {
  const file = await runJob(api, "cut-files", order, "Making the cut files");
  if (file) saveFile(file, `${stem(api, order, "cut-files")}.zip`);
  return [];
}

/** @param {Api} api @param {Order} order @param {Blob} upload @returns {Promise<Problem[]>} */
export async function downloadExport(api, order, upload) {
  const answer = await runJob(api, "export", upload, "Making the export");
  if (!answer) return [];
  // A line of JSON comes before the ZIP. It lists at most 100 problems, each of a few lines.
  const start = new Uint8Array(await answer.slice(0, 4_000_000).arrayBuffer());
  const end = start.indexOf("\n".charCodeAt(0)) + 1;
  saveFile(answer.slice(end, answer.size, "application/zip"), `${stem(api, order, order.to)}.zip`);
  return JSON.parse(await answer.slice(0, end).text()).warnings;
}
