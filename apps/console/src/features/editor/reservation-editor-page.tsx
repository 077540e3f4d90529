export function ReservationEditorPage() {
  return null;
}
