// The report's style sheet, for screens and for paper. The series colours are Okabe and Ito's,
// which readers with a colour deficiency can tell apart.
#pragma once

#include <cstddef>
#include <string_view>

namespace conceptlearn::detail {

/// The classes `s0` to `s5`.
inline constexpr std::size_t series_colour_count = 6;

inline constexpr std::string_view report_style = R"(
:root{--ink:#1b2430;--muted:#5d6877;--line:#dde2e8;--tint:#f4f6f9;--accent:#0072b2;--alert:#b34700}
*{box-sizing:border-box;print-color-adjust:exact;-webkit-print-color-adjust:exact}
body{margin:0 auto;padding:36px 28px;max-width:1080px;color:var(--ink);background:#fff;
font:14px/1.5 Inter,system-ui,"Segoe UI",Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere}
h1{margin:0;font-size:28px;line-height:1.2;letter-spacing:-.02em}
h2{margin:36px 0 6px;padding-top:14px;border-top:1px solid var(--line);font-size:18px;break-after:avoid}
p{margin:6px 0 14px;color:var(--muted);break-after:avoid}
.notice{padding:8px 12px;border-left:3px solid var(--alert);background:#fff5ec;color:var(--ink)}
.cards{display:grid;grid-template-columns:repeat(auto-fit,minmax(104px,1fr));gap:10px;margin:18px 0 22px}
.cards div{padding:10px 12px;border-radius:8px;background:var(--tint)}
.cards b{display:block;font-size:22px;line-height:1.3;letter-spacing:-.01em}
.cards span,.cards small{color:var(--muted);font-size:12px}
.grid,.pair{display:grid;grid-template-columns:repeat(3,minmax(0,1fr));gap:18px 22px}
.pair{grid-template-columns:repeat(2,minmax(0,1fr));gap:18px 36px}
.wide{grid-column:1/-1}
figure{margin:0;break-inside:avoid}
figcaption{margin-bottom:4px}
figcaption span{display:block;color:var(--muted);font-size:12px}
svg{display:block;width:100%;max-width:440px;font-size:10.5px}
svg text{fill:var(--muted)}
svg path{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round;stroke-linecap:round}
svg circle,svg rect{fill:currentColor}
svg .rule{stroke:var(--line);stroke-width:1}
svg .guide{stroke:#9aa4b1;stroke-width:1;stroke-dasharray:3 4}
svg .area{fill:currentColor;fill-opacity:.09;stroke:none}
svg .dots{stroke-width:3;stroke-opacity:.3}
.rows{color:#dde2e8}.s0{color:#0072b2}.s1{color:#d55e00}.s2{color:#009e73}.s3{color:#cc79a7}
.ink{color:var(--ink)}.s4{color:#e69f00}.s5{color:#56b4e9}
.legend{margin:8px 0;font-size:12px}
.legend span{display:inline-block;margin-right:14px}
.legend i{display:inline-block;width:14px;height:4px;margin:0 5px 3px 0;background:currentColor}
pre{margin:0;padding:14px 16px;border-radius:8px;background:var(--tint);white-space:pre-wrap;
font:12px/1.55 ui-monospace,Menlo,Consolas,"Liberation Mono",monospace}
.scroll{overflow-x:auto}
table{width:100%;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}
th,td{padding:4px 8px;border-bottom:1px solid var(--line);text-align:right;vertical-align:top}
th{color:var(--muted);font-size:12px;font-weight:600;vertical-align:bottom;overflow-wrap:break-word}
td{white-space:nowrap}
tr{break-inside:avoid}
tr>:first-child,.rules .text,.facts td{text-align:left;white-space:normal}
.rules td:first-child{color:var(--muted);white-space:nowrap}
.rules .before{color:var(--muted)}
.rules .drift{background:#fff0e3;color:var(--alert);font-weight:600}
.matrix td+td,.matrix th+th{text-align:center}
.dense{font-size:10px}.dense td,.dense th{padding:3px 2px;font-size:10px}
.facts td:first-child{width:12em;color:var(--muted)}
@media screen and (max-width:720px){body{padding:20px 14px}.grid,.pair{grid-template-columns:minmax(0,1fr)}
.rules{min-width:600px}}
@page{margin:15mm}
@media print{body{padding:0;font-size:11px}table{font-size:10px}th,pre,figcaption span{font-size:9px}
.cards b{font-size:17px}.cards span,.cards small{font-size:9px}.scroll{overflow:visible}
h2{margin-top:22px;font-size:15px}th,td{padding:2px 6px}}
)";

}  // namespace conceptlearn::detail
