// Runs in the page. React tells its developer tools of each commit, in production builds too; this stands in for them.
const PERFORMED_WORK = 1;
const COMPONENT_TAGS = [0, 1, 11, 14, 15];

function firstElement(fiber) {
  let inner = fiber;
  while (inner && !(inner.stateNode instanceof Element)) inner = inner.child;
  return inner?.stateNode;
}

function visit(fiber) {
  if (COMPONENT_TAGS.includes(fiber.tag) && fiber.flags & PERFORMED_WORK) {
    const row = firstElement(fiber)?.closest(window.counted.row);
    if (row) window.counted.rows.add(row);
  }
  // Children that React did not go into keep the flags of an earlier commit.
  if (fiber.child === fiber.alternate?.child) return;
  for (let child = fiber.child; child; child = child.sibling) visit(child);
}

window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
  supportsFiber: true,
  inject: () => 1,
  onCommitFiberRoot: (_, root) => window.counted && visit(root.current),
};
