/** The price of firing a litre of kiln space, in cents. */
export const CENTS_PER_LITRE = { bisque: 120, glaze: 200 };

/** The box that a pot takes up in the kiln, from its size in centimetres. */
export const litres = ({ width, depth, height }) => (width * depth * height) / 1000;

/** What a member owes for one firing, in cents. */
export function firingFee(pots, firing = "glaze") {
  const space = pots.reduce((sum, pot) => sum + litres(pot), 0);
  return Math.ceil(space * CENTS_PER_LITRE[firing]);
}
