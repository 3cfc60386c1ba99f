//! The names that broke a kernel: with NVIDIA's OpenCL driver, with PoCL 3.1, and with CUDA. CUDA was tried on a sample
//! of each list.

use self::Bearer::{Scalar, Task};

/// These break the name of a task and of a parameter.
const KEYWORDS: &str = "constant extern inline restrict struct union bool \
    generic read_only write_only read_write __constant __generic __read_only vec_step _Bool _Complex uchar ulong \
    image1d_t image2d_t image3d_t image2d_array_t image1d_buffer_t image1d_array_t image2d_depth_t M_PI M_E M_PI_F \
    M_PI_2 M_SQRT2 M_LN2 MAXFLOAT HUGE_VAL HUGE_VALF INFINITY NAN FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_EPSILON \
    INT_MAX INT_MIN UINT_MAX LONG_MAX CHAR_BIT CHAR_MAX SHRT_MAX UCHAR_MAX CLK_LOCAL_MEM_FENCE FP_ILOGB0 get_global_id";

const NVIDIA_KEYWORDS: &str = "asm typeof";

/// TornadoVM itself refuses a task with one of these names, and renames a parameter that is an array or an object.
const TOKENS: &str = "kernel __kernel global __global local __local private __private half dot uniform pipe auto \
    cross distance normalize complex channel printf atomic_add atomic_sub atomic_xchg atomic_inc atomic_dec \
    atomic_min atomic_max atomic_and atomic_or atomic_xor atomic_cmpxchg read_pipe write_pipe enqueue_kernel \
    enqueue_marker retain_event release_event";

/// The keywords among those, which therefore break a scalar parameter.
const SCALAR_KEYWORDS: &str = "kernel __kernel global __global local __local __private half pipe auto";

/// A parameter may hide these, but a task cannot redeclare them.
const DECLARED: &str = "ushort uint ptrdiff_t intptr_t uintptr_t sampler_t event_t cl_mem_fence_flags \
    atomic_int memory_order convert_float4 half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 \
    half_log10 half_recip half_rsqrt half_sin half_sqrt half_tan read_mem_fence write_mem_fence";

const NVIDIA_DECLARED: &str = "barrier half2 half4 bool2 queue_t clk_event_t ndrange_t get_global_size get_group_id \
    get_local_id get_local_size get_num_groups get_work_dim get_fence";

const POCL_BUILT_INS: &str = "abs abs_diff acos acosh acospi add_sat all any as_float as_int asin asinh asinpi atan \
    atan2 atan2pi atanh atanpi atom_add atomic_load bitselect cbrt ceil clamp clz convert_int copysign cos cosh cospi \
    ctz degrees erf erfc exp exp10 exp2 expm1 fabs fast_distance fast_length fast_normalize fdim floor fma fmax fmin \
    fmod fract frexp hadd hypot ilogb isequal isfinite isgreater isinf isless isnan isnormal ldexp length lgamma log \
    log10 log1p log2 logb mad mad24 mad_hi mad_sat max maxmag mem_fence min minmag mix modf mul24 mul_hi nan \
    native_cos native_divide native_exp native_log native_recip native_rsqrt native_sin native_sqrt native_tan \
    nextafter popcount pow pown powr prefetch radians remainder remquo rhadd rint rootn rotate round rsqrt select \
    shuffle shuffle2 sign signbit sin sincos sinh sinpi smoothstep sqrt step sub_sat tan tanh tanpi tgamma trunc \
    upsample vload4 vload_half vstore4 work_group_barrier";

/// The CUDA backend renames a parameter called after the second group of each pair.
const C_KEYWORDS: [&str; 2] =
    ["register signed sizeof typedef unsigned NULL", "extern inline struct union bool size_t main"];
const CPP_KEYWORDS: [&str; 2] = [
    "and or not xor bitand bitor compl asm auto export mutable",
    "delete template typename namespace operator virtual friend explicit typeid using nullptr",
];
const CUDA_FUNCTIONS: &str = "abs acos asin atan atan2 cbrt ceil cos cosh erf exp exp2 fabs floor fma fmax fmin fmod \
    hypot log log10 log2 max min norm pow remainder rint round rsqrt sin sinh sqrt tan tanh trunc";

/// What has the name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearer {
    Task,
    Scalar,
    Reference,
}

/// The faults that a name may meet, each with the reason. Which of them apply depends on the target.
pub(super) fn clashes(name: &str, bearer: Bearer) -> impl Iterator<Item = &'static Clash> {
    CLASHES.iter().filter(move |clash| (clash.breaks)(name, bearer))
}

pub(super) struct Clash {
    pub(super) fault: &'static str,
    pub(super) why: &'static str,
    /// Whether every device of a backend that has the fault fails.
    pub(super) is_certain: bool,
    breaks: fn(&str, Bearer) -> bool,
}

static CLASHES: &[Clash] = &[
    Clash {
        fault: "reserved-name/token",
        why: "TornadoVM refuses a task of this name",
        is_certain: true,
        breaks: |name, bearer| bearer == Task && lists(TOKENS, name),
    },
    Clash {
        fault: "reserved-name/c-keyword",
        why: "TornadoVM copies the name into C, where it breaks the build",
        is_certain: true,
        breaks: |name, bearer| bearer != Task && lists(C_KEYWORDS[0], name),
    },
    Clash {
        fault: "reserved-name/c-keyword-task",
        why: "TornadoVM copies the name into C, where it breaks the build",
        is_certain: true,
        breaks: |name, bearer| bearer == Task && C_KEYWORDS.iter().any(|words| lists(words, name)),
    },
    Clash {
        fault: "reserved-name",
        why: "TornadoVM copies the name into OpenCL C, where it breaks the build",
        is_certain: true,
        breaks: |name, bearer| {
            (bearer != Task && lists(KEYWORDS, name)) || (bearer == Scalar && lists(SCALAR_KEYWORDS, name))
        },
    },
    Clash {
        fault: "reserved-name/task",
        why: "TornadoVM copies the name into OpenCL C, where it breaks the build",
        is_certain: true,
        breaks: |name, bearer| {
            bearer == Task && (lists(KEYWORDS, name) || lists(DECLARED, name) || is_vector_type(name))
        },
    },
    Clash {
        fault: "reserved-name/cpp-keyword",
        why: "TornadoVM copies the name into C++, where it breaks the build",
        is_certain: true,
        breaks: |name, bearer| lists(CPP_KEYWORDS[0], name) || (bearer == Task && lists(CPP_KEYWORDS[1], name)),
    },
    Clash {
        fault: "reserved-name/cuda-function",
        why: "CUDA declares a function of this name, and refuses the kernel",
        is_certain: true,
        breaks: |name, bearer| bearer == Task && lists(CUDA_FUNCTIONS, name),
    },
    Clash {
        fault: "reserved-name/non-ascii",
        why: "TornadoVM copies the name into the generated code, where only ASCII letters compile",
        is_certain: true,
        breaks: |name, bearer| bearer != Task && !name.is_ascii(),
    },
    Clash {
        fault: "reserved-name/non-ascii-task",
        why: "TornadoVM copies the name into the generated code, where only ASCII letters compile",
        is_certain: true,
        breaks: |name, bearer| bearer == Task && !name.is_ascii(),
    },
    Clash {
        fault: "reserved-name/nvidia",
        why: "TornadoVM copies the name into OpenCL C, and NVIDIA's driver then refuses the kernel",
        is_certain: false,
        breaks: |name, bearer| lists(NVIDIA_KEYWORDS, name) || (bearer == Task && lists(NVIDIA_DECLARED, name)),
    },
    Clash {
        fault: "reserved-name/built-in",
        why: "it is a built-in function: NVIDIA's driver accepts the kernel, but with PoCL the JVM crashes",
        is_certain: false,
        breaks: |name, bearer| bearer == Task && lists(POCL_BUILT_INS, name),
    },
];

fn lists(words: &str, name: &str) -> bool {
    words.contains(name) && words.split(' ').any(|word| word == name)
}

fn is_vector_type(name: &str) -> bool {
    let (element, lanes) = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    matches!(lanes, "2" | "3" | "4" | "8" | "16")
        && lists("char uchar short ushort int uint long ulong float double", element)
}
