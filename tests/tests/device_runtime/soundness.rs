//! No safe call crashes, reads what nothing wrote, or gives a kernel a pointer that it cannot use.

#![allow(clippy::undocumented_unsafe_blocks)]

use std::panic::{self, AssertUnwindSafe};
use std::{fs, ptr, thread};

use skc_codegen::Header;
use skc_kernels::opencl3::memory as raw;
use skc_kernels::*;
use skc_tests::{assert_mentions, child, device};
use skc_types::prelude::*;

use crate::builder;

#[skc_types::module]
mod m {
    use core::ffi::c_void;

    use skc_types::prelude::*;

    #[derive(Clone, Copy, Shared)]
    #[repr(C, align(256))]
    pub struct Page(pub u32);

    #[derive(Clone, Copy, Shared)]
    #[repr(C, align(128))]
    pub struct Line(pub u8);

    #[derive(Clone, Copy, Shared)]
    #[repr(C, u8)]
    #[expect(dead_code)]
    pub enum Switch {
        Raw(u8),
        Set([skc_bool; 2]),
    }

    extern "OpenCL" {
        pub fn address(out: &mut [u32], any: &[c_void]);
        pub fn lines(out: &mut [u32], small: Local<u8>, lines: Local<Line>);
        pub fn pages(pages: Local<Page>);
        pub fn bytes(out: &mut [u8], any: &[c_void]);
        pub fn add_ends(out: &mut [u32], a: Constant<u32>, b: Constant<u32>);
    }
}

const SOURCE: &str = "
    kernel void address(global uint* out, global const void* any) { *out = (size_t)any; }
    kernel void lines(global uint* out, local uchar* small, local Line* lines) {
        *small = lines->_0 = 1;
        local Line* volatile seen = lines;
        *out = (size_t)seen;
    }
    kernel void pages(local Page* pages) {}
    kernel void bytes(global uchar* out, global const void* any) { out[get_global_id(0)] = ((global const uchar*)any)[get_global_id(0)]; }
    kernel void add_ends(global uint* out, constant uint* a, constant uint* b) { *out = a[*out] + b[*out]; }
";

fn program() -> Program {
    builder()
        .header(&Header::new("m.h").with_module(m::MODULE))
        .source("k.cl", SOURCE)
        .build()
        .unwrap()
}

#[test]
fn threads_may_read_one_validated_buffer() {
    let buffer = Buffer::from_slice(&device(), &[true; 1000]).unwrap();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                for _ in 0..300 {
                    let mut values = [false; 1000];
                    buffer.read_into(0, &mut values).unwrap();
                    assert!(
                        buffer.to_vec().unwrap() == values && buffer.map(|all| all[999]).unwrap()
                    );
                }
            });
        }
    });
}

#[derive(Clone, Copy, Debug, Shared)]
#[repr(C)]
struct Message {
    id: u64,
    len: u8,
    #[skc(flexible)]
    text: [u8; 0],
}

const MESSAGE: Message = Message { id: 7, len: 30, text: [] };

#[test]
fn only_a_single_struct_has_a_flexible_array() {
    let two = Buffer::from_slice(&device(), &[MESSAGE; 2]).unwrap();
    assert_eq!(two.read_tail::<u8>(7).unwrap_err().kind(), ErrorKind::OutOfRange);
    let one = Buffer::from_slice(&device(), &[MESSAGE]).unwrap();
    assert_eq!(one.read_tail::<u8>(7).unwrap(), [0; 7]);

    let raw = Buffer::with_tail(&device(), MESSAGE, &[5u8; 39]).unwrap().into_raw();
    let again = unsafe { Buffer::from_raw(&device(), raw) }.unwrap();
    assert_eq!(
        (again.to_vec().unwrap().len(), again.read_tail::<u8>(39).unwrap()),
        (1, vec![5; 39])
    );
}

#[test]
fn a_kernel_gets_aligned_pointers_or_does_not_run() {
    let (device, program) = (device(), program());
    let mut out = Buffer::zeroed(&device, 1).unwrap();
    for len in 1..10 {
        let pages = Buffer::<m::Page>::zeroed(&device, len).unwrap();
        unsafe { program.launch(1, m::address(&mut out, &pages)) }.unwrap();
        assert_eq!(out.to_vec().unwrap()[0] % 256, 0);
        let vectors = Buffer::<skc_long16>::zeroed(&device, len).unwrap();
        unsafe { program.launch(1, m::address(&mut out, &vectors)) }.unwrap();
        assert_eq!(out.to_vec().unwrap()[0] % 128, 0);
        unsafe { program.launch(1, m::lines(&mut out, Local::new(len), Local::new(1))) }.unwrap();
        assert_eq!(out.to_vec().unwrap()[0] % 128, 0);
    }
    let error = unsafe { program.launch(1, m::pages(Local::new(1))) }.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Misaligned);
    assert_mentions(error, &["`pages`", "256", "repr(align)"]);
}

#[test]
fn a_users_misaligned_memory_is_refused_where_kernels_would_get_it() {
    let (device, mut host) = (device(), [skc_float4::splat(0.0); 3]);
    let start = host.as_mut_ptr().cast::<f32>().wrapping_add(1).cast();
    let raw = unsafe {
        raw::Buffer::<skc_float4>::create(device.raw_context(), raw::CL_MEM_USE_HOST_PTR, 2, start)
    };
    match unsafe { Buffer::from_raw(&device, raw.unwrap()) } {
        Err(error) => assert_eq!(error.kind(), ErrorKind::Misaligned),
        Ok(buffer) => {
            let mut out = Buffer::zeroed(&device, 1).unwrap();
            unsafe { program().launch(1, m::address(&mut out, &buffer)) }.unwrap();
            assert_eq!(out.to_vec().unwrap()[0] % 16, 0);
        }
    }
    let odd =
        unsafe { raw::Buffer::<u8>::create(device.raw_context(), 0, 5, ptr::null_mut()) }.unwrap();
    let odd = raw::Buffer::<u32>::new(raw::ClMem::get(&*std::mem::ManuallyDrop::new(odd)));
    assert_eq!(unsafe { Buffer::from_raw(&device, odd) }.unwrap_err().kind(), ErrorKind::WrongType);
}

#[test]
fn a_device_sees_every_true_skc_bool_as_1() {
    let (device, program) = (device(), program());
    let two: skc_bool = bytemuck::cast(2u8);
    let values = [m::Switch::Set([two, false.into()]), m::Switch::Set([two; 2])];
    type Write<'a> = &'a dyn Fn(&mut Buffer<m::Switch>);
    let writes: [Write; 5] = [
        &|buffer| buffer.write(0, &values).unwrap(),
        &|buffer| buffer.fill(.., values[0]).and_then(|()| buffer.fill(1.., values[1])).unwrap(),
        &|buffer| buffer.map_mut(|mapped| mapped.copy_from_slice(&values)).unwrap(),
        &|buffer| {
            let write_and_panic = |mapped: &mut [m::Switch]| {
                mapped.copy_from_slice(&values);
                panic::resume_unwind(Box::new(()))
            };
            _ = panic::catch_unwind(AssertUnwindSafe(|| buffer.map_mut(write_and_panic)));
            // Where a mapping is a copy, the panic leaves the buffer as it was.
            if !device.info().shares_host_memory() {
                buffer.write(0, &values).unwrap();
            }
        },
        &|buffer| {
            let mut host = Pinned::filled(&device, values[0], 2).unwrap();
            host[1] = values[1];
            buffer.start_write(host).unwrap().wait().unwrap();
        },
    ];
    let seen = |buffer: &Buffer<m::Switch>, len| {
        let mut out = Buffer::zeroed(&device, len).unwrap();
        unsafe { program.launch(len, m::bytes(&mut out, buffer)) }.unwrap();
        out.to_vec().unwrap()
    };
    for write in writes {
        let mut buffer = Buffer::zeroed(&device, 2).unwrap();
        write(&mut buffer);
        assert_eq!(seen(&buffer, 6), [1, 1, 0, 1, 1, 1]);
    }
    assert_eq!(seen(&Buffer::from_slice(&device, &[m::Switch::Raw(2)]).unwrap(), 2), [0, 2]);
}

#[test]
fn constant_arguments_that_fit_only_apart_work_or_give_their_total() {
    let device = device();
    let (table, mut out) = (
        Buffer::from_slice(&device, &[3; 10_000]).unwrap(),
        Buffer::from_slice(&device, &[9999]).unwrap(),
    );
    let other = Buffer::from_slice(&device, &[4; 10_000]).unwrap();
    match unsafe { program().launch(1, m::add_ends(&mut out, &table, &other)) } {
        Ok(()) => assert_eq!(out.to_vec().unwrap(), [7]),
        Err(error) => {
            assert_mentions(error, &["80000 bytes", &device.info().max_constant_size().to_string()])
        }
    }
}

#[test]
fn a_table_that_a_driver_cannot_take_is_an_error() {
    #[skc_types::module]
    #[expect(clippy::large_const_arrays)]
    mod long {
        pub const LONG: [u8; 65_536] = [7; 65_536];
    }
    let header = Header::new("long.h").with_module(long::MODULE);
    let with = |value| {
        let source = format!("#include \"long.h\"\n{} {{ *out = {value}; }}", crate::HEAD);
        crate::run(builder().header(&header).source("k.cl", source))
    };
    assert_eq!(with("1").unwrap(), 1);
    match with("LONG[65535 - *out]") {
        Ok(value) => assert_eq!(value, 7),
        // The table alone fills NVIDIA's constant memory.
        Err(error) if device().info().platform_name() == "NVIDIA CUDA" => {
            assert_mentions(error, &["too much global constant data"]);
        }
        Err(error) => assert_mentions(error, &["LONG", "65532"]),
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_read_that_the_host_has_no_room_for_is_an_error() {
    if !child::is_running() {
        return drop(child::run(|command| command));
    }
    let buffer = Buffer::<u8>::zeroed(&device(), 100 << 20).unwrap();
    device().finish().unwrap();
    let pages: usize =
        fs::read_to_string("/proc/self/statm").unwrap().split(' ').next().unwrap().parse().unwrap();
    let limit = format!("--as={}", pages * 4096 + (30 << 20));
    assert!(
        std::process::Command::new("prlimit")
            .args([&limit, "--pid", &std::process::id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(buffer.to_vec().unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert_eq!(buffer.read(..3).unwrap(), [0; 3]);
}

#[test]
fn the_cause_is_named_where_there_is_no_device() {
    if child::is_running() {
        let error = Device::from_env().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoDevice);
        return println!("{error}");
    }
    let vendors = skc_tests::folder_with(&[("gone.icd", "libgone.so\r\n")]);
    let output = child::run(|command| {
        command.env("OCL_ICD_VENDORS", vendors.path()).env_remove("OCL_ICD_FILENAMES")
    });
    assert_mentions(output, &["gone.icd names libgone.so, which is missing"]);
    let output = child::run(|command| {
        command.env("LD_PRELOAD", "/opt/liboclgrind-rt.so").env_remove("OPENCL_DYLIB_PATH")
    });
    assert_mentions(output, &["OPENCL_DYLIB_PATH=/opt/liboclgrind-rt.so oclgrind"]);
}

#[test]
fn a_bad_range_differs_from_a_buffer_past_the_limit() {
    let device = device();
    assert_eq!(
        Buffer::<u8>::zeroed(&device, 1).unwrap().read(2..).unwrap_err().kind(),
        ErrorKind::OutOfRange
    );
    let past_the_limit = Buffer::<u8>::zeroed(&device, device.info().max_buffer_size() + 1);
    assert_eq!(past_the_limit.unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(builder().source("k.cl", "?").build().unwrap_err().kind(), ErrorKind::Build);
}

/// Each of these can be sent to other threads, and shared with them.
const _: () = {
    const fn both<T: Send + Sync>() {}
    both::<(Device, DeviceInfo, Program, ProgramBuilder, Event, Times, Error, Report)>();
    both::<(Buffer<u8>, Slice<u8>, SliceMut<u8>, Pinned<u8>, Transfer<u8>, Rejected<u8>)>();
    both::<(Image, Sampler, Header, Sources, Folder, skc_codegen::Error)>();
};
