import { START } from "../../simulation/testing/site.ts";
import { packWorkload } from "../../simulation/workload-codec.ts";

/** Stores the requests, and gives the workload's id. */
export async function addWorkload(server, requests, missingFacts = []) {
  const packed = await packWorkload({ start: START, requests, estimatedDurations: 0, missingFacts });
  const origin = { name: "jobs", source: "import", createdBy: "test" };
  return (await server.services.simulation.workloads.add(origin, packed, "en")).id;
}
