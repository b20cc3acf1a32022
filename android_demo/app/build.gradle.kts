plugins {
    id("com.android.application")
}

val runtime = rootProject.file("../edge_runtime/seesay/__init__.py").readText()

android {
    namespace = "org.seesay.app"
    compileSdk = 35

    defaultConfig {
        minSdk = 28
        targetSdk = 35
        versionCode = 1
        versionName = Regex("__version__ = \"(.*)\"").find(runtime)!!.groupValues[1]
    }

    sourceSets {
        getByName("main").assets.directories.add(rootProject.file("build/assets").path)
        for (type in listOf("debug", "release")) {
            getByName(type).manifest.srcFile("src/merging/AndroidManifest.xml")
        }
    }

    // Every asset is mapped into memory.
    androidResources.noCompress += listOf("tflite", "json", "bin", "jpg")
    // The language switch needs both languages on every phone.
    bundle.language.enableSplit = false
    packaging.jniLibs.excludes += "**/liblitert_jni.so"

    testOptions.unitTests {
        isIncludeAndroidResources = true
        all { test ->
            test.dependsOn(":vectors")
            test.systemProperty("seesay.build", rootProject.file("build").path)
            test.jvmArgs(listOf("java.io", "java.lang", "jdk.internal.access").map { "--add-opens=java.base/$it=ALL-UNNAMED" })
        }
    }
}

tasks.preBuild {
    dependsOn(":assets")
}

dependencies {
    implementation(project(":core"))
    // Without Play's libraries, which only LiteRT's Kotlin API needs.
    implementation("com.google.ai.edge.litert:litert:2.3.0") { isTransitive = false }
    implementation("com.google.ai.edge.litert:litert-api:2.3.0") { isTransitive = false }

    testImplementation(testFixtures(project(":core")))
    testImplementation("junit:junit:4.13.2")
    testImplementation("org.robolectric:robolectric:4.18.1")
}
