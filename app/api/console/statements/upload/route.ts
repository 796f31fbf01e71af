import { uploadStatement } from "@/lib/services/statements/upload";
import { fileRoute } from "../file-route";

export const POST = fileRoute((app, staff, input, { body, headers }) =>
  uploadStatement(app, staff, input, { bytes: body ?? [], size: Number(headers.get("content-length")) }),
);
