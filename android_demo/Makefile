# Builds and tests the app with command-line tools. docs/android.md lists them.

# A Python with seesay[dev]. The default one is made when it is needed.
SEESAY_PYTHON ?= ../.venv/bin/python
# A TFLite bundle. The default is exported from the built-in model, and holds the same weights.
BUNDLE ?= $(DEFAULT_BUNDLE)
FRAMEWORK_RES ?= /usr/share/android-framework-res/framework-res.apk
KEYSTORE ?= debug.keystore
KEYSTORE_PASSWORD ?= android
export KEYSTORE_PASSWORD
DESKTOP ?= linux-$(subst aarch64,arm64,$(shell uname -m))

OUT := build/make
DEFAULT_BUNDLE := build/default-bundle
ASSETS := build/assets
VECTORS := build/vectors
# The release's rules are Java resources, beside the class that reads them.
RULES := $(wildcard ../edge_runtime/seesay/rules/*.json)
RULES_PATH := org/seesay/core/rules
VERSION := $(shell sed -n 's/^__version__ = "\(.*\)"/\1/p' ../edge_runtime/seesay/__init__.py)
APK := seesay-$(VERSION).apk
MIN_SDK := 28
TARGET_SDK := 35

FRAMEWORK := $(OUT)/apk-libs/org.robolectric.android-all.jar
CORE_LIBS := $(OUT)/apk-libs/com.google.code.gson.gson.jar $(OUT)/apk-libs/com.google.zxing.core.jar
CORE_PATH := $(subst .jar ,.jar:,$(CORE_LIBS))
TEST_PATH := $(OUT)/tests:$(OUT)/app:$(OUT)/core:$(OUT)/litert.jar:$(CORE_PATH):$(OUT)/test-libs/*
# Java 8's library is the newest that Android 9 has.
JAVAC := javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 --release 8 -Xlint:all,-options,-classfile,-path -Werror -proc:none
JUNIT := -XX:TieredStopAtLevel=1 -Dseesay.build=build -Dseesay.conformance=../conformance/cases \
  org.junit.runner.JUnitCore
fetch = mvn -q -B -f tools/pom.xml -P $(1) -Ddesktop=$(DESKTOP) \
  org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies \
  -DexcludeArtifactIds=android-all-instrumented \
  -Dmdep.stripVersion -Dmdep.prependGroupId -DoutputDirectory="$(CURDIR)/$(OUT)/$(1)-libs"
sources = $(shell find $(1) -type f)
tests = $(subst /,.,$(patsubst $(1)/%.java,%,$(shell grep -r -l @Test $(1))))

.PHONY: apk classes assets vectors test test-core test-app clean
.DELETE_ON_ERROR:

apk: $(OUT)/classes.dex $(OUT)/resources.apk assets $(KEYSTORE)
	cp $(OUT)/resources.apk $(OUT)/unaligned.apk
	cp ../LICENSE ../NOTICE $(OUT)/licences
	cd $(OUT) && zip -q -r -D unaligned.apk classes.dex licences && zip -q -r -D -0 unaligned.apk lib
	cd $(OUT)/core && zip -q -D ../unaligned.apk $(RULES_PATH)/*.json
	cd build && zip -q -r -D -0 make/unaligned.apk assets
	zipalign -f 16384 $(OUT)/unaligned.apk $(OUT)/aligned.apk
	apksigner sign --ks "$(KEYSTORE)" --ks-pass env:KEYSTORE_PASSWORD \
	  --v1-signing-enabled false --v4-signing-enabled false --out $(APK) $(OUT)/aligned.apk
	$(SEESAY_PYTHON) tools/check_apk.py $(APK) $(FRAMEWORK)

# All that needs no Python.
classes: $(OUT)/classes.dex $(OUT)/tests.done

assets: $(filter $(DEFAULT_BUNDLE),$(BUNDLE)) | $(filter ../.venv/%,$(SEESAY_PYTHON))
	$(SEESAY_PYTHON) tools/assets.py "$(BUNDLE)" $(ASSETS)

vectors: assets
	rm -rf $(VECTORS)
	$(SEESAY_PYTHON) tools/vectors.py $(ASSETS)/bundle $(VECTORS) $(if $(PHOTOS),--photos "$(PHOTOS)")

test: test-core test-app

test-core: $(OUT)/tests.done vectors
	java -cp "$(TEST_PATH)" $(JUNIT) $(call tests,core/src/test/java)

# Robolectric finds the resources and assets through a file of settings on the class path.
test-app: $(OUT)/tests.done vectors
	cp $(OUT)/resources.apk $(OUT)/robolectric.apk
	cd build && zip -q -r -D -0 make/robolectric.apk assets
	mkdir -p $(OUT)/tests/com/android/tools
	printf '%s\n' android_merged_manifest=$(OUT)/AndroidManifest.xml android_resource_apk=$(OUT)/robolectric.apk \
	  android_custom_package=org.seesay.app >$(OUT)/tests/com/android/tools/test_config.properties
	java $(foreach package,java.io java.lang jdk.internal.access,--add-opens=java.base/$(package)=ALL-UNNAMED) \
	  -cp "$(TEST_PATH):app/src/test/resources" $(JUNIT) $(call tests,app/src/test/java)

clean:
	rm -rf build seesay-*.apk

../.venv/bin/python:
	$(MAKE) -C .. .venv/installed

$(DEFAULT_BUNDLE): $(wildcard ../train/seesay_train/runs/shipped/best/* ../edge_runtime/seesay/models/best/*) | $(filter ../.venv/%,$(SEESAY_PYTHON))
	rm -rf $@
	$(SEESAY_PYTHON) -m seesay export best --format tflite --out $@

debug.keystore:
	keytool -genkeypair -keystore $@ -storepass:env KEYSTORE_PASSWORD -alias debug -keyalg RSA -validity 10000 \
	  -dname "CN=seesay debug"

# Of LiteRT, the app needs the Interpreter and its library, and not the Kotlin API.
$(OUT)/litert.jar: tools/pom.xml
	rm -rf $(OUT)/apk-libs $(OUT)/litert $(OUT)/lib
	$(call fetch,apk)
	for aar in $(OUT)/apk-libs/*.aar; do \
	  unzip -q -o $$aar classes.jar -d $(OUT)/litert && unzip -q -o $(OUT)/litert/classes.jar 'org/*' -d $(OUT)/litert \
	  || exit; done
	unzip -q $(OUT)/apk-libs/*.litert.aar 'jni/*' -d $(OUT)/litert
	mkdir -p $(OUT)/licences
	unzip -q -o $(OUT)/apk-libs/*.litert.aar LICENSE THIRD_PARTY_NOTICE.txt -d $(OUT)/licences/litert
	mv $(OUT)/litert/jni $(OUT)/lib
	jar --create --file $@ -C $(OUT)/litert org

$(OUT)/test-libs.done: tools/pom.xml
	rm -rf $(OUT)/test-libs
	$(call fetch,test)
	for aar in $(OUT)/test-libs/*.aar; do unzip -p $$aar classes.jar >$$aar.jar || exit; done
	touch $@

# Debian's aapt2 is older than <queries>. It warns of that element, and keeps it.
$(OUT)/resources.apk: app/src/main/AndroidManifest.xml $(call sources,app/src/main/res) ../edge_runtime/seesay/__init__.py
	mkdir -p $(OUT)
	sed 's/<manifest /&package="org.seesay.app" /' $< >$(OUT)/AndroidManifest.xml
	aapt2 compile --dir app/src/main/res -o $(OUT)/compiled.zip
	aapt2 link $(OUT)/compiled.zip -I $(FRAMEWORK_RES) --manifest $(OUT)/AndroidManifest.xml --java $(OUT)/generated \
	  --warn-manifest-validation --min-sdk-version $(MIN_SDK) --target-sdk-version $(TARGET_SDK) \
	  --version-code 1 --version-name $(VERSION) -o $@

# The core compiles without the framework, which keeps it plain Java.
$(OUT)/classes.jar: $(call sources,core/src/main app/src/main/java) $(RULES) $(OUT)/litert.jar $(OUT)/resources.apk
	rm -rf $(OUT)/core $(OUT)/app
	$(JAVAC) -cp $(CORE_PATH) -d $(OUT)/core $(call sources,core/src/main)
	cp $(RULES) $(OUT)/core/$(RULES_PATH)
	$(JAVAC) -cp $(OUT)/core:$(CORE_PATH):$(OUT)/litert.jar:$(FRAMEWORK) -d $(OUT)/app \
	  $(call sources,app/src/main/java) $(OUT)/generated/org/seesay/app/R.java
	jar --create --file $@ -C $(OUT)/core . -C $(OUT)/app org/seesay/app

$(OUT)/classes.dex: $(OUT)/classes.jar
	java -XX:TieredStopAtLevel=1 -cp $(OUT)/apk-libs/com.android.tools.r8.jar com.android.tools.r8.D8 \
	  --release --min-api $(MIN_SDK) \
	  --lib $(FRAMEWORK) --lib "$$(dirname "$$(dirname "$$(realpath "$$(command -v javac)")")")" \
	  --output $(OUT) $< $(OUT)/litert.jar $(CORE_LIBS)

$(OUT)/tests.done: $(call sources,core/src/test core/src/testFixtures app/src/test) $(OUT)/classes.jar $(OUT)/test-libs.done
	rm -rf $(OUT)/tests
	javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none -nowarn -cp "$(TEST_PATH)" -d $(OUT)/tests $(filter %.java,$^)
	touch $@
