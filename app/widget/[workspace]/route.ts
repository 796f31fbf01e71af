import { Locale } from "@/lib/after-sales/wording";
import { getApp } from "@/lib/services/app";
import { allowedOrigins } from "@/lib/services/chat/allowed-origins";
import { respond } from "../../api/respond";

const TITLES = { en: "Support chat", zh: "客服聊天" };

/** The chat's frame. It is not a Next.js page, whose runtime alone outweighs the whole widget. */
export function GET(request: Request, { params }: { params: Promise<{ workspace: string }> }) {
  return respond(async () => {
    const origins = (await allowedOrigins(getApp(), (await params).workspace)).join(" ");
    const locale = Locale.catch("en").parse(new URL(request.url).searchParams.get("locale"));
    return new Response(page(locale, origins), {
      headers: {
        "content-type": "text/html; charset=utf-8",
        "content-security-policy": policy(origins),
        "x-content-type-options": "nosniff",
        "cache-control": "no-cache",
      },
    });
  });
}

function policy(origins: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    `frame-ancestors ${origins}`,
  ].join("; ");
}

function page(locale: Locale, origins: string): string {
  return `<!doctype html>
<html lang="${locale === "zh" ? "zh-Hans" : locale}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${TITLES[locale]}</title>
    <link rel="stylesheet" href="/widget-frame.css">
    <script src="/widget-frame.js" defer></script>
  </head>
  <body data-locale="${locale}" data-origins="${origins}"></body>
</html>`;
}
