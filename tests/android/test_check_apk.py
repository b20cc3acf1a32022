"""The checks that stand in for launching the app must fail when they should. The texts are as the tools print them."""

import io
import struct
from zipfile import ZIP_DEFLATED, ZipFile

from check_apk import code_faults, library_faults, manifest_faults, storage_faults

LISTING = """\
  Class descriptor  : 'Lorg/seesay/app/Main;'
  Superclass        : 'Landroid/app/Activity;'
    #0              : (in Lorg/seesay/app/Main;)
      name          : 'run_it'
      type          : '(Ljava/nio/Buffer;)V'
      access        : 0x010a (PRIVATE STATIC NATIVE)
0000: const-string v0, "Lnot/a/Class;" // string@0001
"""
FRAMEWORK = {"android/app/Activity"}


def library(alignment, symbol):
    return struct.pack("<32xQ14xHH6x", 64, 56, 1) + struct.pack("<I44xQ", 1, alignment) + symbol


def test_a_class_that_is_nowhere_and_a_lambda_are_found():
    assert list(code_faults(LISTING, FRAMEWORK)) == []
    broken = LISTING + "0002: invoke-custom {}, call_site@0000\n0005: new-instance v0, Lkotlin/Unit; // type@0002\n"
    lambda_left, missing = code_faults(broken, FRAMEWORK)
    assert "not desugared" in lambda_left
    assert "kotlin/Unit" in missing


def test_a_library_must_be_aligned_and_have_every_native_method():
    name = "lib/arm64-v8a/libengine.so"
    assert list(library_faults({name: library(16384, b"Java_org_seesay_app_Main_run_1it")}, LISTING)) == []
    assert list(library_faults({name: library(4096, b"")}, LISTING)) == [
        f"{name} has a segment that is not aligned to 16 KB",
        f"{name} lacks Java_org_seesay_app_Main_run_1it",
    ]


def test_a_missing_activity_and_the_internet_permission_are_found():
    elements = {"uses-permission": "android.permission.INTERNET", "activity": "org.seesay.app.Gone"}
    manifest = "".join(
        f'  E: {element} (line=1)\n    A: android:theme(0x01010000)=@0x7f07\n    A: android:name(0x01010003)="{name}"\n'
        for element, name in elements.items()
    )
    assert list(manifest_faults(manifest, LISTING)) == [
        "it has no activity to launch",
        "the manifest names org.seesay.app.Gone, which is not in the dex",
        "it asks for android.permission.INTERNET",
    ]


def test_what_cannot_be_mapped_is_found():
    file = io.BytesIO()
    with ZipFile(file, "w") as apk:
        apk.writestr("assets/bundle/manifest.json", "{}", ZIP_DEFLATED)
        apk.writestr("lib/arm64-v8a/libengine.so", "code")
    assert list(storage_faults(ZipFile(file))) == [
        "assets/bundle/manifest.json is compressed",
        "lib/arm64-v8a/libengine.so is not aligned to 16384 bytes",
        "org/seesay/core/rules/languages.json is missing",
    ]
