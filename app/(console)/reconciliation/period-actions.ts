"use server";

import { closePeriod, type SignOff } from "@/lib/services/books/close";
import { staffAction } from "../staff-action";

export async function closeMonth(signOff: SignOff) {
  return staffAction(closePeriod, signOff);
}
