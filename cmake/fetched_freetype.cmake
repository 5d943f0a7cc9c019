# Only the parts of FreeType that draw TrueType and OpenType outlines.
flipbook_fetch_if_missing(freetype C HEADERS include
  FILES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c src/base/ftsystem.c
        src/autofit/autofit.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c src/pshinter/pshinter.c
        src/psnames/psnames.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/freetype/flipbook_modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
target_include_directories(flipbook_freetype PRIVATE ${PROJECT_BINARY_DIR}/generated/freetype)
target_compile_definitions(flipbook_freetype PRIVATE FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<flipbook_modules.h>")
set_property(GLOBAL APPEND PROPERTY flipbook_fetched_licences freetype ${source}/docs/FTL.TXT)
