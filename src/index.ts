export { GigamindError } from "./io/errors.ts";
