// Given to node as --import, which worker threads inherit, so that they too can load TypeScript.
import { register } from "tsx/esm/api";

register();
