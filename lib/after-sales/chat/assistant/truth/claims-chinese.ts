import { ACTION_NAMES } from "../../../actions/names";
import { CHANGES, type Language } from "./language";

/** What may stand between 已 and its verb, as in 已经为您成功取消. */
const BETWEEN = "(?:[为帮给替][您你]|成功|全额|全部|部分|原路|顺利|被| ){0,5}(?:[将把][^未没不]{1,30}?)?";

/** A verb that is marked as completed. 已取消的订单 names a kind of order, and claims nothing. */
function completed(verbs: string): RegExp {
  return new RegExp(`已经?${BETWEEN}(?:${verbs})(?!的)|(?:${verbs})(?:成功|完成|完毕|好了|了)(?![后的时])`);
}

export const CHINESE: Language = {
  patterns: [
    {
      words: completed("退款|退还|退给|返还|到账|退回(?=.{0,12}(?:账户|卡|支付|余额))"),
      progress: "done",
      actions: ["refund"],
    },
    {
      words: /[款钱].{0,20}(?:已经?(?:原路)?退|正在.{0,4}退回|在路上)/,
      progress: "done",
      actions: ["refund"],
    },
    { words: completed("取消|撤销"), progress: "done", actions: ["cancel"] },
    { words: completed("退货"), progress: "done", actions: ["return"] },
    { words: completed("换货"), progress: "done", actions: ["exchange"] },
    {
      words: completed("(?:修改|更改|更新|变更|更换|[改换][为成到好])(?!了?(?:确认)?卡片)"),
      progress: "done",
      otherwise: CHANGES,
    },
    { words: completed("处理|办理|办好|完成|发放|发出|添加|生效"), progress: "done" },
    { words: completed("批准|获批|通过|审核通过|同意"), progress: "approved", otherwise: ACTION_NAMES },
    {
      words: /(?:一定|肯定|保证)[会能]?(?:被|获得)?(?:批准|通过)/,
      progress: "approved",
      otherwise: ACTION_NAMES,
    },
    { words: completed("提交|发起|申请|受理|登记|安排"), progress: "requested" },
    { words: /正在[为帮给][您你](?:办理|处理|退款|取消)/, progress: "requested" },
  ],
  topics: [
    [/退款|款项/, ["refund"]],
    [/取消/, ["cancel"]],
    [/退货/, ["return"]],
    [/换货/, ["exchange", "change_items"]],
    [/地址/, ["change_address", "change_default_address"]],
    [/(?<!原)(?:支付|付款)方式/, ["change_payment"]],
    [/备注/, ["note"]],
    [/(?<!退款|退货|换货|取消)(?:申请|请求)/, ACTION_NAMES],
  ],
  hedge: /[未没不若]|无法|如果|假如|一旦|是否|等到|您说/,
  reassurance: /没问题|不用担心|不好意思/g,
  question: /[吗么呢][?。]?$|(?:之?后|的话)$/u,
  condition: /如果|一旦|通常/,
};
