// The exports, and what to do with each.

/** @typedef {{name: string, about: string, steps: string[]}} Format */

const PROOF = "Look through the shop’s own proof before you pay.";
const UPLOAD = "Upload each set’s fronts and backs. Its `counts.csv` says which go together, and how many of each.";

/** By the name that the engine knows. @type {Record<string, Format>} */
export const FORMATS = {
  png: {
    name: "PNG pictures",
    about: "A trimmed picture of each face, for a web page, a rule book or an online table. Each set has a folder.",
    steps: [],
  },
  svg: {
    name: "SVG drawings",
    about: "A drawing of each face that stays sharp at any size, and needs no fonts or other files.",
    steps: [],
  },
  mpc: {
    name: "MakePlayingCards",
    about: "Pictures at the shop’s sizes with bleed, a list of counts, and an order file for MPC Autofill.",
    steps: ["Order each set as the product that is named beside it.", UPLOAD, PROOF],
  },
  tgc: {
    name: "The Game Crafter",
    about: "Pictures at the shop’s sizes with bleed, and a list of counts.",
    steps: ["Order each set as the product that is named beside it.", UPLOAD, PROOF],
  },
  press: {
    name: "PDF for a print shop",
    about:
      "A PDF of each set, for DriveThruCards or any press. Each page is one face with 0.125 in of bleed, " +
      "and a back comes before its front.",
    steps: ["If the shop asks for CMYK or PDF/X, get its `.icc` file and choose it under “Colour profile”.", PROOF],
  },
  tts: {
    name: "Tabletop Simulator",
    about: "One saved object that puts the whole game on the table, and its pictures.",
    steps: [
      "Put the `.png` files in the folder that you name under “Where the pictures will be”.",
      "Copy the `.json` file, and the `.png` file of the same name, into Tabletop Simulator’s " +
        "`Saves/Saved Objects` folder.",
      "At a table, choose Objects, then Saved Objects, then the game.",
    ],
  },
};
