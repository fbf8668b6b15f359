import { formatPrice } from "./price";

export function Cart({ cents }: { cents: number }) {
  return <output aria-label="Total">{formatPrice(cents)}</output>;
}
