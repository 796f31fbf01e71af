import { addPhoto, ownPhoto } from "@/lib/services/chat/photos";
import { readBytes } from "../../respond";
import { customerRoute, queryOf } from "../customer-route";

export const GET = customerRoute((app, customer, request) => ownPhoto(app, customer, queryOf(request)));

export const POST = customerRoute((app, customer, request) =>
  addPhoto(app, customer, queryOf(request), (mostBytes) => readBytes(request, mostBytes)),
);
