import { HEAD_BYTES } from "@/lib/after-sales/statements/reading/choices";
import { previewStatement } from "@/lib/services/statements/preview";
import { readBytes } from "../../../respond";
import { fileRoute } from "../file-route";

export const POST = fileRoute((app, staff, input, request) =>
  previewStatement(app, staff, input, () => readBytes(request, HEAD_BYTES)),
);
