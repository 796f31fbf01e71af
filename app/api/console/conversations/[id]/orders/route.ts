import { readCustomerOrders } from "@/lib/services/conversations/orders";
import { staffRoute } from "../../../staff-route";

export const GET = staffRoute(readCustomerOrders);
