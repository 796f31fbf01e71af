import { viewModel } from "@/lib/services/models/view";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(viewModel);
