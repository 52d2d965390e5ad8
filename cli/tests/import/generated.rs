//! C that combines every kind of enum, constant and condition, and a kernel that uses them all.

const VALUES: [&str; 9] = [
    "0",
    "-1",
    "200",
    "70000",
    "1 << 31",
    "0x9e3779b9U",
    "0x100000000",
    "-0x100000000",
    "SIZE + 1",
];

#[rustfmt::skip]
const BODIES: [&str; 16] = [
    "7", "-7", "7u", "7L", "0xFFFFFFFF", "'a'", "((uchar)7)", "(SIZE << 2 | 1)", "(~SIZE & 0xFFu)",
    "(-SIZE / 2)", "((ulong)SIZE << 40)", "SIZE - 1", "(OPTION * 2)", "0.1", "(0.5f * SIZE)", "(1.0 / 3)",
];

const CONDITIONS: [&str; 6] = [
    "1",
    "defined(__OPENCL_VERSION__)",
    "SIZE > 2",
    "OPTION == 4",
    "!defined(ABSENT)",
    "defined(cl_khr_fp64)",
];

/// It is built with `-DOPTION=4`.
pub(crate) fn program() -> String {
    let (mut text, mut uses) = (String::from("#define SIZE 5\n"), Vec::new());
    let pairs = VALUES.iter().flat_map(|a| VALUES.map(|b| (a, b)));
    for (n, (a, b)) in pairs.enumerate() {
        let packed = if n % 3 == 0 { "__attribute__((packed))" } else { "" };
        let body = format!("{{ A{n} = {a}, B{n} = {b}, C{n} = A{n} }}");
        let (definition, ty) = match n % 4 {
            0 => (format!("enum {packed} e{n} {body};"), format!("enum e{n}")),
            1 => (format!("typedef enum {packed} {body} E{n};"), format!("E{n}")),
            2 => (format!("typedef enum {packed} e{n} {body} E{n};"), format!("enum e{n}")),
            _ => (String::new(), format!("enum {body}")),
        };
        let condition = CONDITIONS[n % 5];
        text += &format!(
            "#if {condition}\n{definition}\nstruct s{n} {{ {ty} e; char c[SIZE * 2]; }};\n#endif\n"
        );
        uses.extend(["A", "B", "C"].map(|name| format!("{name}{n}")));
        uses.push(format!("((global struct s{n} *)out)[1].e"));
    }
    let pairs = BODIES.iter().flat_map(|body| CONDITIONS.map(|condition| (body, condition)));
    for (n, (body, condition)) in pairs.enumerate() {
        text += &format!("#if {condition}\n#define M{n} {body}\n#else\n#define M{n} 0\n#endif\n");
        text += &format!("constant long T{n}[2] = {{ M{n}, 1 }};\n");
        uses.extend([format!("M{n}"), format!("T{n}[out[0]]")]);
    }
    // Each use shows a value, a size, a signedness and a precedence.
    let uses = uses
        .iter()
        .map(|it| format!("*out++ = (out[0] - 3 * {it}) / 2 + sizeof({it}) + (-1 < {it});\n"));
    text + &format!("kernel void k(global int *out) {{\n{}}}\n", uses.collect::<String>())
}
