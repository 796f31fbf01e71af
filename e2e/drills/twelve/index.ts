import { alteredApproval } from "./altered-approval";
import { deliveredTenTimes } from "./delivered-ten-times";
import { endlessRateLimit } from "./endless-rate-limit";
import { everyBoundary } from "./every-boundary";
import { frozenWorker } from "./frozen-worker";
import { killedAfterPayment } from "./killed-after-payment";
import { killedBeforeCheckpoint } from "./killed-before-checkpoint";
import { modelNeverFits } from "./model-never-fits";
import { modelObeysTicket } from "./model-obeys-ticket";
import { newVersion } from "./new-version";
import { replayedNonce } from "./replayed-nonce";
import { storageDown } from "./storage-down";

/** A drill's number is its place here. */
export const DRILLS = [
  killedBeforeCheckpoint,
  killedAfterPayment,
  deliveredTenTimes,
  endlessRateLimit,
  modelNeverFits,
  modelObeysTicket,
  alteredApproval,
  replayedNonce,
  newVersion,
  storageDown,
  frozenWorker,
  everyBoundary,
];
