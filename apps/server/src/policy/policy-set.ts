export { DOCUMENT_KINDS as KINDS, type DocumentKind as Kind } from "@usher/engine";
