#pragma once

namespace graft::study::detail {

/// The colours c0 to c5 are Okabe and Ito's, which stay apart under the common kinds of colour blindness.
inline constexpr char const* html_style = R"css(
body{font:15px/1.5 system-ui,sans-serif;color:#1c2127;background:#fff;max-width:1120px;margin:0 auto;
 padding:24px 20px 80px;overflow-wrap:break-word;print-color-adjust:exact}
h1{font-size:28px;margin:8px 0}
h2{font-size:21px;margin:48px 0 8px;padding-bottom:4px;border-bottom:2px solid #1c2127}
h3{font-size:18px;margin:36px 0 8px}
h4{font-size:15px;margin:24px 0 4px}
a{color:#0060a0}
nav a{margin-right:20px}
p{max-width:80ch}
.note,small,figcaption,.remark{color:#555e68}
.note{font-size:13.5px}
.caveat{border-left:4px solid #e69f00;background:#fdf6e6;padding:6px 12px}
.scroll{overflow-x:auto}
table{border-collapse:collapse;font-size:14px;font-variant-numeric:tabular-nums;border-bottom:1px solid #88919b}
th,td{padding:3px 10px;text-align:right}
td{white-space:nowrap}
th{max-width:24em}
th:first-child{text-align:left;min-width:9em}
thead th{vertical-align:bottom;font-weight:600;border-bottom:1px solid #88919b}
tbody th{font-weight:400}
tbody tr:hover{background:#f2f4f7}
.total{border-top:1px solid #c5cbd2}
.remark>*{font-size:12.5px;padding-top:0;padding-bottom:0}
.remark th{padding-left:26px}
.map td{line-height:1.2;min-width:4em}
.map small{display:block}
.h1{background:#e7f0f9}.h2{background:#c6dcf0}.h3{background:#9cc3e4}.h4{background:#3273ad}.h5{background:#174f85}
.h3 small{color:inherit}
.h4,.h5,.h4 small,.h5 small{color:#fff}
.figures{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(440px,100%),1fr));gap:8px 28px}
figure{margin:8px 0;break-inside:avoid}
figcaption{font-size:13.5px}
figure svg{display:block;width:100%;overflow:visible}
svg text{font-size:23px;fill:#555e68}
.grid{stroke:#dde1e6;stroke-width:2}
.c0{--c:#0072b2}.c1{--c:#d55e00}.c2{--c:#009e73}.c3{--c:#e69f00}.c4{--c:#56b4e9}.c5{--c:#cc79a7}.c6{--c:#d0d4d9}
.d1{stroke-dasharray:14 12}.d2{stroke-dasharray:1 9}
polyline{fill:none;stroke:var(--c);stroke-width:4;stroke-linejoin:round;stroke-linecap:round}
polygon{fill:var(--c);fill-opacity:var(--band)}
.few{--band:.15}.many{--band:.05}
path.bar{fill:var(--c);stroke:#fff;stroke-width:1.5}
.dots,.strands{fill:none;stroke:var(--c);stroke-linecap:round;stroke-linejoin:round}
.dots{stroke-width:7;stroke-opacity:.7;stroke-dasharray:none}
.pairs .dots{stroke-width:11}
.dots.sparse{stroke-width:13}.pairs .dots.sparse{stroke-width:20}
.d1 .dots{stroke-linecap:square}.d2 .dots{stroke-opacity:.35}
.strands{stroke-width:1.6;stroke-opacity:.55}
.strands.sparse{stroke-width:4;stroke-opacity:.85}
.uprights{stroke:#1c2127;stroke-width:2}
.halo text{fill:#1c2127;stroke:#fff;stroke-width:7;stroke-linejoin:round;paint-order:stroke}
.titles text{fill:#1c2127;font-size:26px}
.wide svg{min-width:760px}
.single{max-width:760px}.single svg text{font-size:18px}
.pairs{grid-template-columns:repeat(auto-fill,minmax(min(330px,100%),1fr))}.pairs svg text{font-size:32px}
ul{list-style:none;padding:0;margin:0;font-size:13.5px}
.legend{display:flex;flex-wrap:wrap;margin-top:16px}
.legend li{padding:2px 18px 2px 0;cursor:default;min-width:0}
.legend svg{width:30px;height:10px;margin-right:6px}
:where(section:has(.legend li:is(:hover,:focus))) g.series{opacity:.15}
.keys li{display:flex;gap:8px;align-items:baseline}
.keys li::before{content:"";flex:0 0 11px;height:11px;background:var(--c)}
.keys span{flex:1;min-width:0}
code{font-size:12px;white-space:pre-wrap}
summary{cursor:pointer;padding:3px 0}
)css";

} // namespace graft::study::detail
