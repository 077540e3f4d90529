export { batches, paced } from "../http/pace.ts";
