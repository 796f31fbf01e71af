import { photoForStaff } from "@/lib/services/chat/photos";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(photoForStaff);
