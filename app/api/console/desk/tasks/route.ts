import { listTasks } from "@/lib/services/desk/tasks";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listTasks);
