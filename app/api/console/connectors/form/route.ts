import { getFormShapes } from "@/lib/services/connectors/form-shape";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(getFormShapes);
